import { BLOCKED } from '../../../firmware-logic/observation.ts';
import { demand, type Probe } from './probe.ts';
import { type Check, SILENCE_MS } from './standing-checks.ts';

const GENTLE_MV = 1500;
const SPIN_UP_MS = 400;
/** A wheel whose motor is cut takes a while to run down. */
const RUN_DOWN_MS = 1200;
const CREEP_COUNTS = 2;

async function encoders(probe: Probe): Promise<number[]> {
  return (await probe.expect('encoders', /^ok (-?\d+) (-?\d+)$/)).map(Number);
}

/** How far each wheel turned. */
async function countsDuring(probe: Probe, step: () => Promise<unknown>): Promise<number[]> {
  const before = await encoders(probe);
  await step();
  return (await encoders(probe)).map((count, wheel) => count - before[wheel]);
}

async function expectStill(probe: Probe, when: string): Promise<void> {
  const counts = await countsDuring(probe, () => probe.keepTalking(SPIN_UP_MS));
  demand(
    counts.every((count) => Math.abs(count) <= CREEP_COUNTS),
    `the wheels still turn ${when}`,
  );
}

async function act(probe: Probe, command: string): Promise<number> {
  await probe.expect(command);
  return probe.resultOf(probe.sequence);
}

/** These run in bench mode, with the profile's settings. */
export const WHEEL_CHECKS: Readonly<Record<string, Check>> = {
  async 'turns each wheel the right way, and stops it'(probe) {
    for (const [wheel, side] of ['left', 'right'].entries()) {
      const counts = await countsDuring(probe, async () => {
        await probe.expect(wheel === 0 ? `motors ${GENTLE_MV} 0` : `motors 0 ${GENTLE_MV}`);
        await probe.keepTalking(SPIN_UP_MS);
        await probe.expectState('manual', 'with a motor on');
      });
      await probe.expect('stop');
      demand(
        counts[wheel] > Math.abs(counts[1 - wheel]),
        `the ${side} motor alone moved the encoders by ${counts.join(' and ')}. Check the wiring and polarity.`,
      );
      await probe.keepTalking(RUN_DOWN_MS);
      await expectStill(probe, 'after a stop');
    }
  },

  async 'stops the wheels when the host falls silent'(probe) {
    await probe.expect(`motors ${GENTLE_MV} ${GENTLE_MV}`);
    await probe.pause(SILENCE_MS + RUN_DOWN_MS);
    await expectStill(probe, 'after the watchdog was due');
  },

  async 'makes search moves, and stops when the next is late'(probe) {
    const counts = await countsDuring(probe, async () => {
      for (const [turn, walls] of [
        [0, 10],
        [1, 1],
        [3, BLOCKED],
        [2, 8],
      ]) {
        const result = await act(probe, `move ${turn} ${walls}`);
        demand(result === walls, `"move ${turn} ${walls}" had the result ${result}`);
      }
    });
    demand(counts[0] + counts[1] > 0, 'the wheels did not roll forward');
    await probe.keepTalking(RUN_DOWN_MS);
    await expectStill(probe, 'with no move to make');
  },

  async 'holds a move through a silence, then finishes it'(probe) {
    await probe.expect('set watchdogMs 100');
    await probe.expect('move 2 10');
    const { sequence } = probe;
    await probe.pause(2 * RUN_DOWN_MS);
    demand(probe.dones.length === 0, 'it drove on to the end of the move');
    await probe.resultOf(sequence);
  },

  async 'makes a speed run, and times it'(probe) {
    await probe.expect('queue F2 R0 F2', /^ok \d+$/);
    demand((await act(probe, 'race 3')) > 0, 'it took no time');
  },

  async 'stops a speed run when the queue runs dry or the host falls silent'(probe) {
    await probe.expect('queue F2', /^ok \d+$/);
    await probe.expect('race 3');
    await probe.settle();
    await probe.expectState('starved', 'with the queue dry');
    await probe.expect('stop');
    await probe.expect('queue F30', /^ok \d+$/);
    await probe.expect('race 1');
    await probe.pause(SILENCE_MS + RUN_DOWN_MS);
    await probe.expectState('watchdog', 'after a silence');
    await expectStill(probe, 'after the watchdog was due');
  },
};
