import type { Clock } from '../../hal/serial/clock.ts';

interface Timer {
  readonly dueMs: number;
  readonly callback: () => void;
}

/** A clock that its owner moves. Timers due at the same time fire in the order in which they were set. */
export class VirtualClock implements Clock {
  nowMs = 0;
  /** In order. There are only ever a few. */
  private timers: Timer[] = [];

  get nextDueMs(): number | undefined {
    return this.timers[0]?.dueMs;
  }

  after(delayMs: number, callback: () => void): () => void {
    const timer = { dueMs: this.nowMs + delayMs, callback };
    this.timers.splice(this.timers.findLastIndex((other) => other.dueMs <= timer.dueMs) + 1, 0, timer);
    return () => {
      this.timers = this.timers.filter((other) => other !== timer);
    };
  }

  fireNext(): void {
    this.timers.shift()?.callback();
  }
}
