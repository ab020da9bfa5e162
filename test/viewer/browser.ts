import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { channels } from '../../viewer/canvas/palette.ts';
import { Viewport, WHOLE_MAZE } from '../../viewer/canvas/viewport.ts';
import { openWorkbench } from '../../viewer/server/workbench.ts';
import { scratchFolder } from '../support/cli.ts';
import { requireProgram } from '../support/programs.ts';

const LAPTOP = { width: 1366, height: 800 };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

// A machine under load is slow, and nothing here is judged by its time.
const TIMEOUT_MS = 90_000;

let browser = null;
afterAll(async () => (await browser)?.close());

/** A fresh profile with the page at `url`. The test fails if the page logs an error or leaves this computer. */
export async function visit(context, url, options = {}) {
  const executablePath = requireProgram(context, 'chromium');
  browser ??= chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
  const profile = await (await browser).newContext({ viewport: LAPTOP, ...options });
  const page = await profile.newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('dialog', (dialog) => faults.push(`${dialog.type()}: ${dialog.message()}`) && dialog.dismiss());
  page.on(
    'request',
    (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()),
  );
  onTestFinished(async () => {
    await profile.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  await page.locator('h1').waitFor();
  return page;
}

/** The page of `micromouse view file`, on one of its tabs. */
export async function view(context, file, tab = '', options = {}) {
  const server = await openWorkbench(file, 0);
  onTestFinished(server.close);
  return visit(context, `${server.url}#${tab}`, options);
}

export function eventually(read) {
  return expect.poll(read, { timeout: TIMEOUT_MS });
}

export function button(page, name) {
  return page.getByRole('button', { name, exact: true });
}

/** The values in one row of the panel's figures. */
export function figure(page, label) {
  return page.locator(`.figures tr:has(th:text-is("${label}")) td`).allTextContents();
}

export async function settled(page) {
  await page.locator('.stage[aria-busy=false]').waitFor();
  await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
}

export async function playToEnd(page) {
  await settled(page);
  await page.getByLabel('Pace').selectOption('64');
  await eventually(() => page.getByLabel('Position').inputValue()).toBe('10000');
  await button(page, 'Play').waitFor();
}

export async function toEnd(page) {
  await settled(page);
  await button(page, 'To the end').click();
  await settled(page);
}

export async function press(page, keys) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

/** The pixels of the first maze that have exactly this colour. */
export async function pixelsOf(page, colour) {
  await settled(page);
  const wanted = new Uint32Array(Uint8Array.of(...channels(colour), 255).buffer)[0];
  return page
    .locator('canvas')
    .first()
    .evaluate((canvas, wanted) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).filter((pixel) => pixel === wanted).length;
    }, wanted);
}

export async function picture(page) {
  await settled(page);
  return page
    .locator('canvas')
    .first()
    .evaluate((canvas) => canvas.toDataURL());
}

/** Saves the open maze, and gives the path of the download. */
export async function save(page, path) {
  await button(page, 'Save').click();
  await page.getByLabel('File name').fill(path.split(/[\\/]/).at(-1));
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  await (await download).saveAs(path);
  return path;
}

/** Drags through places in the maze, given in cells from the south-west post. One place is a click. */
export async function drag(page, mazeSize, ...places) {
  await settled(page);
  const box = await page.locator('canvas').boundingBox();
  const viewport = new Viewport(mazeSize, box, WHOLE_MAZE);
  for (const [index, [x, y]] of places.entries()) {
    await page.mouse.move(box.x + viewport.left(x), box.y + viewport.top(y));
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** The open maze as a text drawing, by way of a download. */
export async function savedDrawing(page) {
  return readFileSync(await save(page, join(scratchFolder(), 'saved.txt')), 'utf8');
}

export async function expectRunFigures(page, ...results) {
  await eventually(() => figure(page, 'Speed run')).toEqual(
    results.map(({ route }) => `${route.seconds.toFixed(3)} s`),
  );
  expect(await figure(page, 'Search moves')).toEqual(
    results.map(({ search }) => search.moves.toLocaleString('en')),
  );
  expect(await figure(page, 'Route moves')).toEqual(results.map(({ route }) => `${route.cells.length - 1}`));
}
