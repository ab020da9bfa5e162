import { expect, test } from 'vitest';
import { runMaze } from '../../../index.ts';
import { unmarkedMaze } from '../../../mazes/maze.ts';
import { testMazes } from '../../support/mazes.ts';
import { SAMPLE_PROGRAMS } from './programs.ts';

test.for(Object.keys(SAMPLE_PROGRAMS))(
  'a %s program solves every maze that can be solved',
  { timeout: 900_000 },
  async (language, context) => {
    const userLogic = { command: SAMPLE_PROGRAMS[language](context), timeoutSeconds: 60 };
    for (const { path, maze } of testMazes('classic')) {
      // An mms program aims for the centre, wherever the file has its goal.
      const centred = unmarkedMaze(maze.walls);
      const { status } = await runMaze(centred, { strategy: 'flood' });
      expect((await runMaze(centred, { userLogic })).status, path).toBe(status);
    }
  },
);
