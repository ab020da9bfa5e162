import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GENERATOR_KINDS, generateMaze } from '../../mazes/generators/index.ts';
import { loadMaze } from '../../mazes/node/maze-files.ts';
import { SOLVE_ALGORITHMS, solveMaze } from '../../mazes/solve.ts';
import { LIGHT } from '../../viewer/canvas/palette.ts';
import { micromouse, scratchFolder, startMicromouse } from '../support/cli.ts';
import {
  button,
  eventually,
  expectRunFigures,
  figure,
  picture,
  pixelsOf,
  playToEnd,
  savedDrawing,
  settled,
  view,
  visit,
} from './browser.ts';
import { DEMO, PRACTICE, recorded, recordFile } from './runs.ts';

const json = async (...args) => JSON.parse((await micromouse([...args, '--json'])).stdout);
const written = (number) => number.toLocaleString('en');

async function generate(page, kind, fields) {
  await page.getByLabel('Kind').selectOption(kind);
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(`${value}`);
  await button(page, 'Generate').click();
  await page.getByRole('heading', { name: `${kind}-` }).waitFor();
}

test.for(GENERATOR_KINDS)('builds the %s maze that the command line makes', async (kind, context) => {
  const path = join(scratchFolder(), 'made.txt');
  await micromouse(['generate', kind, '--size', '19x12', '--seed', '7', '--remove-walls', '3', '-o', path]);
  const page = await view(context, DEMO, 'generate');
  await generate(page, kind, { Width: 19, Height: 12, Seed: 7, 'Remove walls, %': 3 });
  await playToEnd(page);
  expect(await savedDrawing(page)).toBe(readFileSync(path, 'utf8'));

  const lastFrame = await pixelsOf(page, LIGHT.wall);
  await page.getByLabel('Position').fill('5000');
  await settled(page);
  expect(await pixelsOf(page, LIGHT.wall)).not.toBe(lastFrame);
  await page.locator('[type=file]').setInputFiles(path);
  await page.getByRole('heading', { name: 'made.txt' }).waitFor();
  await settled(page);
  expect(await pixelsOf(page, LIGHT.wall)).toBe(lastFrame);
});

test.for(SOLVE_ALGORITHMS)(
  'solves by %s, beside A*, as the command line does',
  async (algorithm, context) => {
    const answers = await Promise.all(
      [algorithm, 'astar'].map((name) => json('solve', DEMO, '--algorithm', name)),
    );
    const page = await view(context, DEMO, 'solve');
    await page.getByLabel('Algorithm').selectOption(algorithm);
    await playToEnd(page);
    expect(await figure(page, 'Cells expanded')).toEqual(answers.map(({ expanded }) => written(expanded)));
    expect(await figure(page, 'Route, moves')).toEqual(answers.map(({ length }) => written(length)));
  },
);

test('`view` explores with two strategies as `run` does', async (context) => {
  const { output } = startMicromouse(['view', DEMO, '--no-open', '--port', '0']);
  const results = await Promise.all(
    [[], ['--strategy', 'flood']].map((flags) => json('run', DEMO, ...flags)),
  );
  await eventually(() => output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
  const page = await visit(context, `${output.stdout.trim()}#explore`);
  await page.getByLabel('Compare with').selectOption('flood');
  await playToEnd(page);
  await expectRunFigures(page, ...results);
});

test('says so when a wall follower circles', async (context) => {
  const { result } = await recorded(loadMaze(DEMO), { strategy: 'wall-follower' });
  const page = await view(context, DEMO, 'explore');
  await page.getByLabel('Strategy').selectOption('wall-follower');
  await playToEnd(page);
  expect(await page.getByRole('alert').textContent()).toBe(result.message);
});

test('shows the least clearance of a run on the emulated robot', async (context) => {
  const { events, result } = await recorded(loadMaze(PRACTICE), { hal: 'avr' });
  const page = await view(context, recordFile(events));
  await playToEnd(page);
  await expectRunFigures(page, result);
  expect(await figure(page, 'Least clearance')).toEqual([`${result.body.minClearanceMm} mm`]);
  await page.getByText('planned and true').waitFor();
});

test("shows each of an mms program's walls, colours and texts", async (context) => {
  const { events } = await recorded(loadMaze(PRACTICE));
  const drawings = [
    ['clearAllText'],
    ['setWall', '2', '2', 'e'],
    ['setColor', '2', '2', 'b'],
    ['setText', '2', '2', '<b>7'],
  ];
  const pictures = new Set();
  for (let count = 1; count <= drawings.length; count++) {
    const drawn = drawings
      .slice(0, count)
      .map(([command, ...args]) => ({ type: 'draw', clockMs: 0, command, args }));
    const page = await view(context, recordFile(events.toSpliced(1, 0, ...drawn)));
    await button(page, 'To the beginning').click();
    pictures.add(await picture(page));
  }
  expect(pictures.size).toBe(drawings.length);
});

test('a 1024×1024 maze generates, solves, pans and zooms, with the long work off the page’s thread', async (context) => {
  const side = 1024;
  const page = await view(context, DEMO, 'generate');
  await settled(page);
  const generator = page.waitForEvent('worker');
  await generate(page, 'walk', { Width: side, Height: side });
  await generator;
  await playToEnd(page);
  await page.getByRole('link', { name: 'Solve' }).click();
  await page.getByText('Cells expanded').waitFor();
  await playToEnd(page);
  const maze = generateMaze({ kind: 'walk', width: side, height: side, seed: 1 });
  const counts = ['dijkstra', 'astar'].map((name) => written(solveMaze(maze, name).expanded.length));
  expect(await figure(page, 'Cells expanded')).toEqual(counts);

  // What keeps a frame short is that the shapes in it depend on the window, and not on the maze.
  await page.evaluate(() => {
    for (const name of ['fillRect', 'lineTo', 'fillText']) {
      const original = CanvasRenderingContext2D.prototype[name];
      CanvasRenderingContext2D.prototype[name] = function (...args) {
        window.shapes++;
        original.apply(this, args);
      };
    }
  });
  const pictures = new Set();
  const keys = [...'+++d++++w++++++a'];
  for (const key of keys) {
    await page.evaluate(() => Object.assign(window, { shapes: 0 }) && undefined);
    await page.keyboard.press(key);
    pictures.add(await picture(page));
    expect(await page.evaluate(() => window.shapes)).toBeLessThan((side * side) / 10);
  }
  expect(pictures.size).toBe(keys.length);

  await page.getByRole('link', { name: 'Explore' }).click();
  expect(await page.getByRole('alert').textContent()).toContain('explores mazes of up to');
});
