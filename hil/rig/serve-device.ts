import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../firmware-logic/input-error.ts';
import { realClock, sleep } from '../../hal/serial/clock.ts';
import type { SimulatedDevice } from './device.ts';
import { FaultyLine, type LineFaultOptions } from './faulty-line.ts';

export interface ServedDevice {
  /** A link to the pseudo-terminal. It goes when that does, so no host reconnects to another user of the number. */
  readonly path: string;
  /** Resolves once the port has gone. */
  readonly ended: Promise<void>;
  close(): Promise<void>;
}

const TICK_MS = 2;
/** A device that cannot keep up falls behind real time, and does not keep its host waiting while it catches up. */
const MAX_STEP_MS = 20;
const SOCAT_TIMEOUT_MS = 10_000;

/** Runs a device in real time behind a pseudo-terminal, which any program can open as a serial port. */
export async function serveDevice(
  device: SimulatedDevice,
  options: LineFaultOptions = {},
): Promise<ServedDevice> {
  // socat gives commas, colons and quotes in a path a meaning, so it is told only a plain name.
  const name = `micromouse-${randomBytes(4).toString('hex')}`;
  const path = join(tmpdir(), name);
  const socat = spawn('socat', ['-t0', `PTY,raw,echo=0,link=${name}`, 'STDIO'], {
    cwd: tmpdir(),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  let isRunning = true;
  const ended = new Promise<void>((resolve) => socat.on('error', resolve).on('close', resolve)).then(() => {
    isRunning = false;
  });
  const close = (): Promise<void> => {
    socat.kill();
    return ended;
  };
  socat.stdin.on('error', close);
  for (let waitedMs = 0; !existsSync(path); waitedMs += TICK_MS) {
    if (!isRunning || waitedMs > SOCAT_TIMEOUT_MS) {
      await close();
      throw new InputError(
        'socat could not make a pseudo-terminal. Install it ("apt install socat" or "brew install socat"), ' +
          'or use "micromouse run --hal serial", which needs nothing and works on Windows too.',
      );
    }
    await sleep(realClock, TICK_MS);
  }

  const toHost = new FaultyLine('toHost', realClock, options, (bytes) => {
    // As on a wire, what nobody reads is lost.
    if (socat.stdin.writable && !socat.stdin.writableNeedDrain) socat.stdin.write(bytes);
  });
  let deviceMs = 0;
  let tickedAtMs = realClock.nowMs;
  const tick = (): void => {
    const { nowMs } = realClock;
    deviceMs += Math.min(nowMs - tickedAtMs, MAX_STEP_MS);
    tickedAtMs = nowMs;
    for (let step = device.advanceTo(deviceMs); step.sent.length > 0; step = device.advanceTo(deviceMs)) {
      toHost.send(step.sent);
    }
    device.takeEvents?.();
  };
  const toBoard = new FaultyLine('toBoard', realClock, options, (bytes) => device.receive(bytes));
  socat.stdout.on('data', (bytes: Buffer) => toBoard.send(bytes));
  const ticker = setInterval(tick, TICK_MS);
  ended.then(() => clearInterval(ticker));
  return { path, ended, close };
}
