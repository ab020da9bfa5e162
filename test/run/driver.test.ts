import { expect, test, vi } from 'vitest';
import { RunFailure } from '../../hal/run-failure.ts';
import { courseOf } from '../../mazes/maze.ts';
import { driveMouse } from '../../run/driver.ts';
import { SimHal } from '../../sim-hal/sim-hal.ts';
import { smallMaze } from '../hal/contract.ts';

const course = courseOf(smallMaze);

function spiedHal(changes = {}) {
  const hal = Object.assign(new SimHal(smallMaze), changes);
  for (const call of ['open', 'close']) vi.spyOn(hal, call);
  return hal;
}

test('stops the motors however the run ends', async () => {
  const solving = spiedHal();
  const stalling = spiedHal({ move: () => Promise.reject(new RunFailure('board-fault', 'stalled')) });
  const faulty = spiedHal({ move: () => Promise.reject(new TypeError('a bug')) });
  expect((await driveMouse(solving, course)).status).toBe('solved');
  expect(await driveMouse(stalling, course)).toMatchObject({ status: 'board-fault', message: 'stalled' });
  await expect(driveMouse(faulty, course)).rejects.toThrow('a bug');
  for (const hal of [solving, stalling, faulty]) expect(hal.close).toHaveBeenCalled();
});

test('a mouse that is stopped beforehand is never connected', async () => {
  const hal = spiedHal();
  expect((await driveMouse(hal, course, { signal: AbortSignal.abort() })).status).toBe('stopped');
  expect(hal.open).not.toHaveBeenCalled();
});

test('a stop does not wait for the move in flight, and is reported as a stop whatever that fails with', async () => {
  const stopper = new AbortController();
  let failMove = (_error) => {};
  const hal = spiedHal({
    move: () =>
      new Promise((_, reject) => {
        failMove = reject;
        stopper.abort();
      }),
    close: async () => failMove(new Error('port closed')),
  });
  expect((await driveMouse(hal, course, { signal: stopper.signal })).status).toBe('stopped');
});

test('the header comes before what a board says while it connects', async () => {
  const hal = spiedHal({
    async open(listener) {
      listener({ type: 'log', clockMs: 0, text: 'hello' });
      return { smoothTurns: true, diagonals: false };
    },
  });
  const types = [];
  await driveMouse(hal, course, { onEvent: ({ type }) => types.push(type) });
  expect(types.slice(0, 3)).toEqual(['header', 'log', 'look']);
});
