import type { Clock } from './clock.ts';

/** One wait at a time for a condition, with a deadline. */
export class Waiter {
  private waiting?: { readonly isOver: () => boolean; readonly end: () => void };
  private readonly clock: Clock;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  get isWaiting(): boolean {
    return this.waiting !== undefined;
  }

  /** Resolves when `isOver` holds at a `check`, after `timeoutMs`, or on `interrupt`. */
  until(isOver: () => boolean, timeoutMs: number): Promise<void> {
    return new Promise((resolve) => {
      const cancel = this.clock.after(timeoutMs, () => this.interrupt());
      const end = (): void => {
        cancel();
        resolve();
      };
      this.waiting = { isOver, end };
      this.check();
    });
  }

  check(): void {
    if (this.waiting?.isOver()) this.interrupt();
  }

  interrupt(): void {
    this.waiting?.end();
    this.waiting = undefined;
  }
}
