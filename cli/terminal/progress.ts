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
