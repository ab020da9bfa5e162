/** The time that the serial stack runs on: real, or virtual in the harness. */
export interface Clock {
  readonly nowMs: number;
  /** Calls `callback` once, unless the function returned is called first. */
  after(delayMs: number, callback: () => void): () => void;
}

export const realClock: Clock = {
  get nowMs() {
    return performance.now();
  },
  after(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};

export function sleep(clock: Clock, delayMs: number): Promise<void> {
  return new Promise((resolve) => clock.after(delayMs, resolve));
}
