import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drawMaze } from '../../mazes/formats/index.ts';
import { generateMaze } from '../../mazes/generators/index.ts';
import { bundledMazesFolder } from '../../mazes/node/maze-files.ts';
import { micromouse, scratchFolder } from '../support/cli.ts';

const practice = join(bundledMazesFolder(), 'practice-5x5.txt');

test('generate prints the drawing, and on standard error the seed that makes it again', async () => {
  const { stdout, stderr } = await micromouse([
    'generate',
    'frontier',
    '--size',
    '9x4',
    '--order',
    'fifo',
    '--remove-walls',
    '12.5%',
  ]);
  const seed = Number(/^seed (\d+)\n$/.exec(stderr)[1]);
  expect(stdout).toBe(
    drawMaze(
      generateMaze({ kind: 'frontier', width: 9, height: 4, seed, order: 'fifo', removeWallsPercent: 12.5 }),
    ),
  );
});

test('generate refuses a format that cannot hold the maze before it starts', async () => {
  const cwd = scratchFolder();
  const { status, stderr } = await micromouse(['generate', 'walk', '--size', '4096x4096', '-o', 'a.maz'], {
    cwd,
  });
  expect([status, stderr]).toEqual([
    2,
    'a.maz: this format holds only 16×16 and 32×32 mazes, not 4096×4096. Use .txt or .num\n',
  ]);
  expect(existsSync(join(cwd, 'a.maz'))).toBe(false);
});

test('convert warns of the lost goal, which solve then takes from --goal', async () => {
  const cwd = scratchFolder();
  const converted = await micromouse(['convert', practice, 'a.num'], { cwd });
  expect([converted.status, converted.stderr]).toEqual([
    0,
    expect.stringContaining('a.num cannot hold the goal'),
  ]);
  const solved = await micromouse(['solve', 'a.num', '--goal', '4,4', '--algorithm', 'astar', '--json'], {
    cwd,
  });
  expect(JSON.parse(solved.stdout)).toMatchObject({ algorithm: 'astar', length: 10, expanded: 16 });
});

test('solve draws the route and compares the algorithms', async () => {
  const { stdout } = await micromouse(['solve', practice]);
  expect(stdout.match(/\*/g)).toHaveLength(9);
  expect(stdout).toMatch(
    /10 moves.*\n.*flood +expanded 25.*\n.*dijkstra expanded 25.*\n.*astar +expanded 16/,
  );
});

test('check warns without failing, finds duplicates, and goes on past a torn file', async () => {
  const cwd = scratchFolder();
  const text = readFileSync(practice, 'utf8');
  writeFileSync(join(cwd, 'copy.txt'), text);
  const plain = await micromouse(['check', practice, '.'], { cwd });
  expect([plain.status, plain.stdout]).toEqual([
    0,
    expect.stringMatching(/warning: following[\s\S]*copy.txt is a duplicate/),
  ]);
  writeFileSync(join(cwd, 'a-torn.txt'), text.slice(0, 53));
  const { status, stdout, stderr } = await micromouse(['check', '.', '--json'], { cwd });
  expect([status, stderr]).toEqual([2, 'a-torn.txt:3:10: this row ends after 2 cells, the others have 5\n']);
  expect(JSON.parse(stdout).results).toMatchObject([{ maze: 'copy.txt', length: 10 }]);
});
