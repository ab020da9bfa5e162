import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EAST, NORTH } from '../../firmware-logic/maze/compass.ts';
import { PRESENT } from '../../firmware-logic/maze/wall-map.ts';
import { PROFILES } from '../../hal/profile/presets/index.ts';
import { loadMaze } from '../../mazes/node/maze-files.ts';
import { Playhead } from '../../viewer/explore/playhead.ts';
import { Sketch } from '../../viewer/explore/sketch.ts';
import { lawlessMazes } from '../support/mazes.ts';
import { DEMO, recorded } from './runs.ts';

/** In cells, to the nearest post or wall. */
function clearance(walls, { x, y }) {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const toSides = [row + 1 - y, column + 1 - x, y - row, x - column];
  const toWalls = toSides.filter((_, heading) => walls.wall(walls.cellAt(column, row), heading) === PRESENT);
  return Math.min(Math.hypot(x - Math.round(x), y - Math.round(y)), ...toWalls);
}

test('the drawn mouse keeps clear of walls and posts, and ends in the goal at the time of the result', async () => {
  const profiles = fc.constantFrom(...Object.values(PROFILES));
  const check = async (maze, profile, misreads) => {
    const { events, result } = await recorded(maze, { profile, misreads });
    const { search, race } = new Playhead(events).timeline;
    const samples = [...search, ...(race?.samples ?? [])];
    expect(Math.min(...samples.map((sample) => clearance(maze.walls, sample)))).toBeGreaterThan(0.2);
    expect(samples.filter(({ ms }, index) => !(ms >= (samples[index - 1]?.ms ?? 0)))).toEqual([]);
    if (!race) return;
    expect((race.endMs - race.startMs) / 1000).toBeCloseTo(result.route.seconds, 3);
    const { x, y, speedMmPerS } = race.samples.at(-1);
    expect(maze.goal).toContainEqual([Math.floor(x), Math.floor(y)]);
    expect(speedMmPerS).toBe(0);
  };
  await fc.assert(fc.asyncProperty(lawlessMazes(9), profiles, fc.constantFrom(0, 0.05), check));
});

test('a moment is the same whether it is reached forwards or backwards', async () => {
  const { events } = await recorded(loadMaze(DEMO), { misreads: 0.03 });
  const scrubbed = new Playhead(events);
  const stateAt = (playhead, ms) => {
    playhead.seek(ms);
    const { learned, moves, unvisited } = playhead.tally;
    return JSON.stringify([learned.map.openings, moves, unvisited, playhead.hopes()]);
  };
  fc.assert(
    fc.property(fc.nat(Math.floor(scrubbed.timeline.lengthMs)), (ms) => {
      expect(stateAt(scrubbed, ms)).toBe(stateAt(new Playhead(events), ms));
    }),
    { numRuns: 10 },
  );
});

test('a speed run that was cut short is not played as if it had been driven', async () => {
  const { events, result } = await recorded(loadMaze(DEMO));
  const stopped = { ...result, status: 'stopped', route: { ...result.route, seconds: null } };
  const { timeline } = new Playhead(events.with(-1, { type: 'end', result: stopped }));
  expect(timeline.playedRace).toBeUndefined();
  expect(timeline.lengthMs).toBe(timeline.race.startMs);
});

test("follows an mms program's drawing, and ignores what makes no sense", () => {
  const sketch = new Sketch(2, 2);
  const draw = (...lines) => {
    for (const [command, ...args] of lines.map((line) => line.split(' '))) sketch.apply(command, args);
  };
  draw(
    'setWall 1 0 w',
    'setWall 0 0 n',
    'clearWall 0 1 s',
    'setColor 1 1 G',
    'setColor 0 0 r',
    'clearColor 0 0',
  );
  draw('setText 0 1 12', 'setText 1 1 7', 'clearText 1 1');
  draw('setColor 2 0 r', 'setColor 0 0 ?', 'setText -1 1 x', 'setWall 0 1 up', 'setText', 'other 0 0 r');
  expect([EAST, NORTH].map((side) => sketch.walls.wall(0, side) === PRESENT)).toEqual([true, false]);
  expect([...sketch.colours].map(Boolean)).toEqual([false, false, false, true]);
  expect([...sketch.texts]).toEqual([[2, '12']]);
  draw('clearAllColor', 'clearAllText');
  expect([sketch.colours.some(Boolean), sketch.texts.size]).toEqual([false, 0]);
});
