import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { XMLValidator } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { brokenRules } from '../../mazes/checks/index.ts';
import { drawMaze, encodeMaze, MAZE_EXTENSIONS, parseMaze } from '../../mazes/formats/index.ts';
import { loadMaze } from '../../mazes/node/maze-files.ts';
import { scratchFolder } from '../support/cli.ts';
import { button, drag, eventually, figure, picture, save, savedDrawing, settled, view } from './browser.ts';
import { DEMO, PRACTICE } from './runs.ts';

async function press(page, keys) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

async function resize(page, width, height) {
  await page.getByLabel('Width').fill(`${width}`);
  await page.getByLabel('Height').fill(`${height}`);
  await button(page, 'Resize').click();
}

test('edits by keyboard, with the rules kept up to date, and undoes and redoes it all', async (context) => {
  const page = await view(context, PRACTICE);
  await resize(page, 3, 2);
  await button(page, 'No walls').click();
  await press(page, 'Shift+ArrowUp ArrowRight b ArrowUp Shift+ArrowRight ArrowRight g');
  const wanted = parseMaze(`
    o---o---o---o
    |       | G |
    o---o   o   o
    |     S     |
    o---o---o---o`);
  await eventually(() => page.locator('.rules li').allTextContents()).toEqual(
    brokenRules(wanted).map(({ message }) => message),
  );
  expect(await savedDrawing(page)).toBe(drawMaze(wanted));
  await press(page, 'Control+z '.repeat(6).trim());
  expect(await savedDrawing(page)).toBe(drawMaze(loadMaze(PRACTICE)));
  await press(page, 'Control+y '.repeat(6).trim());
  expect(await savedDrawing(page)).toBe(drawMaze(wanted));
});

test('one drag through cells carves a corridor, and is one step to undo', async (context) => {
  const page = await view(context, PRACTICE);
  await button(page, 'All walls').click();
  await drag(page, { width: 5, height: 5 }, [0.5, 0.8], [0.5, 4.5], [4.5, 4.5]);
  await eventually(() => figure(page, 'Shortest route, moves')).toEqual(['8']);
  expect(await figure(page, 'Loops')).toEqual(['0']);
  await button(page, 'Undo').click();
  await eventually(() => figure(page, 'Dead ends')).toEqual(['0']);
});

test('saves and reopens every format as the library does, and exports pictures', async (context) => {
  const page = await view(context, DEMO);
  const folder = scratchFolder();
  const original = await picture(page);
  for (const extension of MAZE_EXTENSIONS) {
    const path = await save(page, join(folder, `demo${extension}`));
    expect(readFileSync(path)).toEqual(Buffer.from(encodeMaze(loadMaze(DEMO), path).bytes));
    await button(page, 'No walls').click();
    await page.locator('[type=file]').setInputFiles(path);
    await eventually(async () => (await picture(page)) === original).toBe(true);
  }
  const svg = readFileSync(await save(page, join(folder, 'demo.svg')), 'utf8');
  expect(XMLValidator.validate(svg)).toBe(true);
  const [moves] = await figure(page, 'Shortest route, moves');
  expect(/points="(.*?)"/.exec(svg)[1].split(' ')).toHaveLength(Number(moves) + 1);
  expect(readFileSync(await save(page, join(folder, 'demo.png'))).toString('latin1', 1, 4)).toBe('PNG');
});

test('opens a dropped file and a listed one', async (context) => {
  const page = await view(context, DEMO);
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'Dropped.TXT'));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    `\ufeff${readFileSync(PRACTICE, 'utf8').replaceAll('\n', '\r\n')}`,
  );
  await page.getByRole('heading', { name: 'Dropped.TXT' }).waitFor();
  expect(await savedDrawing(page)).toBe(drawMaze(loadMaze(PRACTICE)));
  await button(page, 'Mazes').click();
  await page.getByLabel('Filter').fill('bundled demo');
  await button(page, 'demo.txt').click();
  await page.getByRole('heading', { name: 'demo.txt' }).waitFor();
  expect(await savedDrawing(page)).toBe(drawMaze(loadMaze(DEMO)));
});

test('says why a file cannot be opened or saved, and loses nothing', async (context) => {
  const page = await view(context, PRACTICE);
  const folder = scratchFolder();
  for (const [name, content, message] of [
    ['torn.txt', readFileSync(DEMO).subarray(0, 300), 'torn.txt:'],
    ['photo.jpg', 'x', 'the name of a maze file ends in'],
    ['other.json', '{"a": 1}', 'not a micromouse-run file'],
  ]) {
    writeFileSync(join(folder, name), content);
    await page.locator('[type=file]').setInputFiles(join(folder, name));
    await eventually(() => page.getByRole('status').textContent()).toContain(message);
  }
  await save(page, join(folder, 'practice.num'));
  await eventually(() => page.getByRole('status').textContent()).toContain('cannot hold the goal');
  await button(page, 'Save').click();
  await page.getByLabel('Format').selectOption('.maz');
  await button(page, 'Download').click();
  expect(await page.getByRole('alert').textContent()).toContain('this format holds only');
  await page.keyboard.press('Escape');
  expect(await savedDrawing(page)).toBe(drawMaze(loadMaze(PRACTICE)));
});

test('pans, zooms and changes theme by keyboard', async (context) => {
  const page = await view(context, DEMO);
  const pictures = [await picture(page)];
  for (const key of ['+', 'd', 'w', 't']) {
    await page.keyboard.press(key);
    pictures.push(await picture(page));
  }
  expect(new Set(pictures).size).toBe(pictures.length);
  await press(page, '0 t');
  expect((await picture(page)) === pictures[0]).toBe(true);
});

test('every tab fits a phone, and a tap edits', async (context) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };
  const page = await view(context, PRACTICE, '', phone);
  await page.locator('canvas').tap();
  await page.getByText('unsaved').waitFor();
  for (const name of ['Generate', 'Solve', 'Explore', 'Edit']) {
    await page.getByRole('link', { name }).tap();
    await settled(page);
    const rightmost = await page
      .locator('.page *:not(option)')
      .evaluateAll((all) => Math.max(...all.map((element) => element.getBoundingClientRect().right)));
    expect(rightmost, name).toBeLessThanOrEqual(phone.viewport.width);
  }
});
