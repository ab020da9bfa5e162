import { expect, test } from 'vitest';
import { EAST, NORTH, NOWHERE, parseMaze, runMaze, SOUTH, WEST } from '../../index.ts';

const maze = parseMaze(`
  o---o---o---o
  |           |
  o   o---o   o
  |   |     G |
  o   o   o---o
  | S         |
  o---o---o---o`);
const HEADINGS = { N: NORTH, E: EAST, S: SOUTH, W: WEST };

/** A strategy that makes these moves, and then repeats `loop` or ends its search. */
function driving(moves, loop = '') {
  return () => {
    let made = 0;
    const move = () => moves[made++] ?? loop[(made - 1 - moves.length) % loop.length];
    return { next: () => HEADINGS[move()] ?? NOWHERE };
  };
}

test('the moves are told apart by the goal and by the last thing learned', async () => {
  // In 1,1 there is a new wall to see, and in 1,0 the last. From there the start is one move away.
  const { search, breakdown } = await runMaze(maze, { strategy: driving('NSNNEESWS'), objective: 'cells' });
  expect(search).toMatchObject({ moves: 10, proven: true });
  expect(breakdown).toEqual({
    movesToGoal: 7,
    movesAfterGoal: 2,
    movesHome: 1,
    movesRevisiting: 3,
    lastLearnedStep: 9,
  });
});

test('an unproven route names the unseen walls on the way that could beat it', async () => {
  const { search, breakdown } = await runMaze(maze, { strategy: driving('NNEES'), objective: 'cells' });
  expect(search.proven).toBe(false);
  expect(breakdown.unseenWalls).toEqual([{ x: 1, y: 0, heading: NORTH }]);
});

test('a search that never ends names its last news and its loop, without the way into it', async () => {
  const { status, message, breakdown } = await runMaze(maze, { strategy: driving('NNEWS', 'SN') });
  expect(status).toBe('move-limit');
  expect(message).toMatch(/^step 289, .* It learned nothing after step 3, and circles the cells 0,0 0,1\.$/);
  expect(breakdown).toMatchObject({ movesToGoal: 288, movesAfterGoal: 0, movesHome: 0 });
});
