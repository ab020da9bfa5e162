import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EAST, NORTH, SOUTH } from '../../../firmware-logic/maze/compass.ts';
import { commandsAlong } from '../../../hal/mms/points.ts';
import { loadMaze, runMaze } from '../../../index.ts';
import { unmarkedMaze } from '../../../mazes/maze.ts';
import { bundledMazesFolder } from '../../../mazes/node/maze-files.ts';
import { playMms } from '../../../run/play-in-mms.ts';
import { lawlessMazes } from '../../support/mazes.ts';
import { runInProcess } from './in-process.ts';

const options = { strategy: 'flood' };
const maze = loadMaze(join(bundledMazesFolder(), 'classic-1.txt'));

test('merges straights, takes a staircase on the diagonal and a lone corner square', () => {
  expect(commandsAlong(NORTH, [NORTH, NORTH, NORTH, EAST, EAST])).toEqual([
    'moveForward 3',
    'turnRight',
    'moveForward 2',
  ]);
  expect(commandsAlong(SOUTH, [NORTH, NORTH, EAST, NORTH, EAST, NORTH]).join(', ')).toBe(
    'turnRight, turnRight, moveForwardHalf 3, turnRight45, moveForwardHalf 4, turnLeft45, moveForwardHalf 1',
  );
});

test('agrees with the simulated mouse on whether any maze can be solved', async () => {
  await fc.assert(
    fc.asyncProperty(lawlessMazes(8), async ({ walls }) => {
      const lawless = unmarkedMaze(walls);
      const { status } = await runInProcess(lawless, (link) => playMms(link, options));
      expect(status).toBe((await runMaze(lawless, options)).status);
    }),
  );
});

test('asks only about its own cell, and draws the walls that it sees and its flood values', async () => {
  const drawn = [];
  const onEvent = ({ type, command, args }) => type === 'draw' && drawn.push([command, ...args].join(' '));
  const { exchanges } = await runInProcess(maze, (link) => playMms(link, options), { onEvent, blind: true });
  const commands = new Set(exchanges.map(([command]) => command));
  expect([...commands].filter((command) => command.startsWith('wall')).sort()).toEqual([
    'wallFront',
    'wallLeft',
    'wallRight',
  ]);
  expect(commands).toContain('turnRight45');
  expect(drawn).toEqual(expect.arrayContaining(['setWall 0 0 e', 'setText 0 0 14', 'setText 7 7 0']));
});

test.for([
  ['the search', 0.3],
  ['the speed run', 0.99],
])('after a reset in %s it starts again with what it has learned', async ([, share]) => {
  const count = ({ exchanges }, start) => exchanges.filter(([command]) => command.startsWith(start)).length;
  const undisturbed = await runInProcess(maze, (link) => playMms(link, options));
  let untilPress = Math.floor(share * count(undisturbed, 'wasReset'));
  let outcome = {};
  const result = await runInProcess(maze, async ({ send, ask }) => {
    const pressing = (command) => (command === 'wasReset' && --untilPress === 0 ? 'true' : ask(command));
    outcome = await playMms({ send, ask: async (command) => pressing(command) }, options);
  });
  expect([outcome.status, result.status, count(result, 'ackReset')]).toEqual(['solved', 'solved', 1]);
  expect(count(result, 'wall')).toBeLessThan(1.1 * count(undisturbed, 'wall'));
});

test('names a reply that is not of the protocol', async () => {
  await expect(playMms({ send() {}, ask: async () => 'what?' }, options)).rejects.toThrow(
    'mms answered "mazeWidth" with "what?"',
  );
});
