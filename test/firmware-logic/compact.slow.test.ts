import { expect, test } from 'vitest';
import { UNKNOWN_IS_WALL } from '../../firmware-logic/maze/wall-map.ts';
import { SpeedRun } from '../../firmware-logic/planner/speed-run.ts';
import { motionTimes } from '../../hal/profile/kinematics.ts';
import { ukmarsbot } from '../../hal/profile/presets/ukmarsbot.ts';
import { runMaze } from '../../hil/run-maze.ts';
import { courseOf } from '../../mazes/maze.ts';
import { publicCollection, publicTable } from '../support/mazes.ts';

test.runIf(publicCollection)(
  'the compact mouse proves every classic maze, and races nearly as fast as can be',
  async () => {
    const rows = publicTable('expected.csv').filter(
      (row) => row.name.startsWith('classic/') && row.shortest_moves,
    );
    const times = motionTimes(ukmarsbot, 16);
    let [moves, slowness] = [0, 0];
    for (const { name, maze } of rows) {
      const { search, route } = await runMaze(maze, { strategy: 'compact' });
      const bestMs = new SpeedRun(courseOf(maze), 'time', times).plan(maze.walls, UNKNOWN_IS_WALL);
      expect(search.proven, name).toBe(true);
      moves += search.moves / rows.length;
      slowness += (1000 * route.seconds) / bestMs / rows.length;
    }
    console.log(
      `${rows.length} mazes: ${moves.toFixed(1)} moves, and ${slowness.toFixed(4)} of the best time`,
    );
    expect(moves).toBeLessThanOrEqual(255);
    expect(slowness).toBeLessThanOrEqual(1.03);
  },
);
