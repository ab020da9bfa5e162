import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNKNOWN_IS_WALL } from '../../firmware-logic/maze/wall-map.ts';
import { SpeedRun } from '../../firmware-logic/planner/speed-run.ts';
import { UNREACHED } from '../../firmware-logic/search/flood.ts';
import { describeRoute, motionsOf, routeCells } from '../../hal/motion.ts';
import { motionTimes } from '../../hal/profile/kinematics.ts';
import { PROFILES } from '../../hal/profile/presets/index.ts';
import { parseMaze } from '../../mazes/formats/index.ts';
import { courseOf } from '../../mazes/maze.ts';
import { SimMouse } from '../../sim-hal/sim-mouse.ts';
import { lawlessMazes } from '../support/mazes.ts';
import { slowBestMs } from './slow-planner.ts';

const { ukmarsbot, classic } = PROFILES;
const spinner = { ...ukmarsbot, turnLengthsMm: {} };

function plan(maze, profile, objective = 'time') {
  const times = motionTimes(profile, Math.max(maze.walls.width, maze.walls.height));
  const speedRun = new SpeedRun(courseOf(maze), objective, times);
  const ms = speedRun.plan(maze.walls, UNKNOWN_IS_WALL);
  const cells = [...speedRun.route.cells.subarray(0, speedRun.route.cellCount)];
  return { ms, motions: motionsOf(speedRun.route), cells };
}

const rivals = parseMaze(`
  o---o---o---o---o---o
  |                   |
  o   o---o---o---o   o
  |   |   |   |     G |
  o   o---o---o   o---o
  |   |   |       |   |
  o   o---o   o---o---o
  |   |       |   |   |
  o   o   o---o---o---o
  |       |   |   |   |
  o   o---o---o---o---o
  | S |   |   |   |   |
  o---o---o---o---o---o`);

test('prefers the long straights to the shorter staircase', () => {
  expect(describeRoute(plan(rivals, ukmarsbot).motions)).toBe('F4.5 R F3 R F0.5');
});

test('takes the staircase when the fewest cells are asked for', () => {
  expect(describeRoute(plan(rivals, ukmarsbot, 'cells').motions)).toBe('F0.5 R L R L R L R F0.5');
});

test('a mouse with diagonals cuts through the staircase', () => {
  expect(describeRoute(plan(rivals, classic).motions)).toBe('Rin45 D5 Rout45');
});

test('a mouse with no smooth turn stops and spins', () => {
  expect(describeRoute(plan(rivals, spinner).motions)).toBe('F5 Rspin90 F4 Rspin90 F1');
});

test('times a straight as a trapezoid', () => {
  const maze = parseMaze(`
    o---o---o---o---o---o---o
    | S                   G |
    o---o---o---o---o---o---o`);
  const profile = { ...ukmarsbot, straight: { speedMmPerS: 1000, accelerationMmPerS2: 2000 } };
  // 250 mm in 0.5 s to speed up, the same to brake, and 400 mm at 1 m/s.
  expect(plan({ ...maze, start: { x: 0, y: 0, heading: 1 } }, profile).ms).toBe(1400);
});

const turnLength = fc.integer({ min: 20, max: 600 });
const limits = fc.record({
  speedMmPerS: fc.integer({ min: 1500, max: 5000 }),
  accelerationMmPerS2: fc.integer({ min: 500, max: 20000 }),
});
const oddProfiles = fc
  .record({
    straight: limits,
    diagonal: limits,
    turnSpeedMmPerS: fc.integer({ min: 200, max: 1500 }),
    turnLengthsMm: fc.record(
      Object.fromEntries(
        ['curve90', ...Object.keys(classic.turnLengthsMm)].map((kind) => [kind, turnLength]),
      ),
      { requiredKeys: ['curve90'] },
    ),
  })
  .map((figures) => ({ ...classic, ...figures }));

test('finds the time that a slow planner finds, and a route that takes the simulated mouse that long', () => {
  const profiles = fc.oneof(fc.constantFrom(ukmarsbot, classic, spinner), oddProfiles);
  const property = fc.property(lawlessMazes(9), profiles, (maze, profile) => {
    const { ms, motions, cells } = plan(maze, profile);
    expect(ms).toBe(Math.min(UNREACHED, slowBestMs(maze, profile)));
    if (ms === UNREACHED) return;
    const mouse = new SimMouse(maze, { profile });
    expect(mouse.race(motions)).toBe(ms);
    expect(maze.goal).toContainEqual([mouse.pose.x, mouse.pose.y]);
    expect(cells).toEqual(routeCells(maze.start, motions).map(([x, y]) => maze.walls.cellAt(x, y)));
  });
  fc.assert(property, { numRuns: 600 });
});
