import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { drawMaze, parseMaze } from '../../mazes/formats/index.ts';
import { loadMaze } from '../../mazes/node/maze-files.ts';
import { button, eventually, picture, press, savedDrawing, settled, view } from './browser.ts';
import { DEMO, PRACTICE } from './runs.ts';

const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();
const kept = (page) => page.getByRole('heading', { name: 'unsaved, kept in this browser' }).waitFor();

async function draw(page, keys) {
  await settled(page);
  await press(page, keys);
  await kept(page);
  await page.reload();
  return picture(page);
}

async function reload(page) {
  await page.reload();
  await settled(page);
}

/** Leaves the list open. */
async function listUnsaved(page, count) {
  await button(page, 'Mazes').click();
  await eventually(() => page.locator('.draft').count()).toBe(count);
  return page.locator('.draft > :first-child');
}

test.for([
  ['Open', 'demo.txt', (page) => page.locator('[type=file]').setInputFiles(DEMO)],
  ['Mazes', 'classic-2.txt', (page) => press(page, 'm').then(() => button(page, 'classic-2.txt').click())],
  ['New maze', 'maze.txt', (page) => button(page, 'New maze').click()],
  [
    'Generate',
    'contest-16x16-seed1.txt',
    (page) => press(page, '2').then(() => button(page, 'Generate').click()),
  ],
])('a drawing outlasts another maze from %s and a reload', async ([way, name, openOther], context) => {
  const page = await view(context, PRACTICE);
  const drawing = await draw(page, 'ArrowUp Shift+ArrowUp');
  await openOther(page);
  await page.getByText('Your unsaved practice-5x5.txt is under Mazes.').waitFor();
  const count = way === 'Generate' ? 2 : 1;
  await listUnsaved(page, count);
  await reload(page);
  expect(await page.locator('h1 span').textContent()).toBe(name);
  await (await listUnsaved(page, count)).last().click();
  await press(page, '1');
  await eventually(async () => (await picture(page)) === drawing).toBe(true);
});

test('after a reload, Undo goes to the file that the work began from, and the notice goes', async (context) => {
  const page = await view(context, DEMO);
  await page.locator('[type=file]').setInputFiles(PRACTICE);
  await heading(page, 'practice-5x5.txt');
  await draw(page, 'Shift+ArrowUp');
  expect(await page.getByRole('status').textContent()).toContain('Undo goes to practice-5x5.txt');
  await button(page, 'Undo').click();
  await page.getByRole('status').waitFor({ state: 'detached' });
  expect(await savedDrawing(page)).toBe(drawMaze(loadMaze(PRACTICE)));
});

test('two tabs that go on from one draft each keep their own work, until it is saved or discarded', async (context) => {
  const first = await view(context, PRACTICE);
  await draw(first, 'Shift+ArrowUp');
  const second = await first.context().newPage();
  await second.goto(first.url());
  await kept(second);
  const drawings = [
    await draw(first, 'ArrowUp Shift+ArrowUp'),
    await draw(second, 'ArrowRight Shift+ArrowRight'),
  ];
  await reload(first);
  expect(drawings[0] === drawings[1]).toBe(false);
  expect((await picture(first)) === drawings[0]).toBe(true);
  await listUnsaved(first, 2);
  await press(first, 'Escape');

  await savedDrawing(second);
  await listUnsaved(second, 1);
  await listUnsaved(first, 1);
  await button(first, 'Discard').click();
  await button(first, 'Discard for good').click();
  await eventually(() => first.locator('.draft').count()).toBe(0);
  await reload(first);
  await heading(first, 'practice-5x5.txt');
});

test('says so when the browser will not keep the work', async (context) => {
  const page = await view(context, PRACTICE);
  await settled(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('the disk is full', 'QuotaExceededError');
    };
  });
  await press(page, 'Shift+ArrowUp');
  await page.getByText('this browser will not keep it').waitFor();
  await press(page, 'n');
  await page.getByText('Undo goes back to your unsaved practice-5x5.txt.').waitFor();
  expect(await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })))).toBe(
    false,
  );
});

test('a draft of version 1 opens whole', async (context) => {
  const page = await view(context, PRACTICE);
  const walls = {
    width: 2,
    height: 2,
    cellCount: 4,
    openings: [0x11, 0x11, 0x46, 0x4c],
    offsets: [2, 1, -2, -1],
  };
  await page.evaluate(
    async ([key, { openings, offsets, ...size }]) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const walls = { ...size, openings: Uint8Array.from(openings), offsets: Int32Array.from(offsets) };
      const draft = { name: 'mine.txt', maze: { walls, start: { x: 0, y: 0, heading: 0 }, goal: [[1, 0]] } };
      const database = await done(indexedDB.open('micromouse', 1));
      await done(database.transaction('drafts', 'readwrite').objectStore('drafts').put(draft, key));
    },
    [resolve(PRACTICE), walls],
  );
  const nextDay = await page.context().newPage();
  await nextDay.goto(page.url());
  await heading(nextDay, 'mine.txt unsaved, kept in this browser');
  const maze = parseMaze(await savedDrawing(nextDay));
  expect([[...maze.walls.openings], maze.goal]).toEqual([walls.openings, [[1, 0]]]);
});
