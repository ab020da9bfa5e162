export interface Progress {
  update(done: number): void;
  stop(): void;
}

/** A bar on standard error that clears itself. It shows in a terminal only. */
export async function startProgress(label: string, total: number): Promise<Progress> {
  if (!process.stderr.isTTY) return { update() {}, stop() {} };
  const { SingleBar, Presets } = (await import('cli-progress')).default;
  const format = `${label} {bar} {percentage}%`;
  const bar = new SingleBar({ format, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
  bar.start(total, 0);
  return bar;
}

/** Work that is over sooner leaves nothing in a log. */
const LOG_PERIOD_MS = 10_000;

/** Shows how many of some runs are done: as the bar in a terminal, and as a line now and then in a log. */
export async function startRunProgress(): Promise<{
  update(done: number, total: number): void;
  stop(): void;
}> {
  const bar = await startProgress('running mazes', 1);
  let loggedAtMs = performance.now();
  return {
    update(done, total) {
      bar.update(done / total);
      if (process.stderr.isTTY || performance.now() - loggedAtMs < LOG_PERIOD_MS) return;
      loggedAtMs = performance.now();
      console.error(`${done} of ${total} runs done`);
    },
    stop: () => bar.stop(),
  };
}
