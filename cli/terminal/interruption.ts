/** Ctrl-C, a polite kill, a closed terminal, and Ctrl-Break on Windows. */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const;

/** Runs `work` with those signals turned into an abort, so that it can stop the motors before the process ends. */
export async function interruptibly<Result>(
  work: (interruption: AbortController) => Promise<Result>,
): Promise<Result> {
  const interruption = new AbortController();
  const abort = (): void => interruption.abort();
  for (const signal of SIGNALS) process.on(signal, abort);
  try {
    return await work(interruption);
  } finally {
    for (const signal of SIGNALS) process.off(signal, abort);
  }
}
