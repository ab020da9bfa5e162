import { setImmediate } from 'node:timers/promises';
import type { HalEvent } from '../../hal/hal.ts';
import { sleep } from '../../hal/serial/clock.ts';
import type { PortOptions } from '../../hal/serial/line-port.ts';
import type { SimulatedDevice } from './device.ts';
import { FaultyLine, type LineFaultOptions } from './faulty-line.ts';
import { VirtualClock } from './virtual-clock.ts';
import { VirtualPort } from './virtual-port.ts';

/** About that of a USB adapter, there and back. */
const ROUND_TRIP_MS = 2;

/**
 * A simulated device on a cable, on virtual time. Time passes only inside `run`, so however long the host thinks
 * between calls, a seed gives the same run.
 */
export class DeviceRig {
  readonly clock = new VirtualClock();
  /** What the serial stack needs to reach the device. */
  readonly port: PortOptions;
  /** Hears the device's `takeEvents`. */
  onEvent: (event: HalEvent) => void = () => {};
  private openPort?: VirtualPort;
  private pluggedIn = true;
  private readonly device: SimulatedDevice;
  private readonly toHost: FaultyLine;

  constructor(device: SimulatedDevice, options: LineFaultOptions = {}) {
    const { clock } = this;
    this.device = device;
    this.toHost = new FaultyLine('toHost', clock, options, (bytes) =>
      clock.after(ROUND_TRIP_MS, () => this.openPort?.push(bytes)),
    );
    const toBoard = new FaultyLine('toBoard', clock, options, (bytes) => {
      if (this.pluggedIn) device.receive(bytes);
    });
    this.port = {
      path: 'virtual',
      clock,
      binding: {
        list: async () => [],
        open: async (openOptions) => {
          if (!this.pluggedIn) throw new Error('No such file or directory');
          this.openPort = new VirtualPort(openOptions, (bytes) => toBoard.send(bytes));
          return this.openPort;
        },
      },
    };
  }

  /** Lets time pass until `work` has settled. */
  async run<Result>(work: Promise<Result>): Promise<Result> {
    let settled = false;
    const settle = (): void => {
      settled = true;
    };
    work.then(settle, settle);
    // Between two immediates, every promise and stream of the host has done all that it can.
    for (await setImmediate(); !settled; await setImmediate()) this.fireNextTimer();
    return work;
  }

  wait(durationMs: number): Promise<void> {
    return this.run(sleep(this.clock, durationMs));
  }

  /** Pulls the cable out, and puts it back after `durationMs`. The device keeps its power. */
  unplug(durationMs = Number.POSITIVE_INFINITY): void {
    this.pluggedIn = false;
    this.openPort?.fail(new Error('No such device'));
    if (!Number.isFinite(durationMs)) return;
    this.clock.after(durationMs, () => {
      this.pluggedIn = true;
    });
  }

  private fireNextTimer(): void {
    const { clock, device } = this;
    // What the device sends on the way sets timers, which may be due sooner.
    for (let dueMs = clock.nextDueMs; dueMs !== undefined && clock.nowMs < dueMs; dueMs = clock.nextDueMs) {
      const { timeMs, sent } = device.advanceTo(dueMs);
      // A device that sent nothing has got there, even if it counts time in cycles and rounds.
      clock.nowMs = sent.length > 0 ? Math.min(timeMs, dueMs) : dueMs;
      if (sent.length > 0) this.toHost.send(sent);
      device.takeEvents?.().forEach(this.onEvent);
    }
    clock.fireNext();
  }
}
