import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { Viewport, WHOLE_MAZE } from '../../viewer/canvas/viewport.ts';
import { openWorkbench } from '../../viewer/server/workbench.ts';
import { scratchFolder } from '../support/cli.ts';
import { requireProgram } from '../support/programs.ts';

const LAPTOP = { width: 1366, height: 800 };

// A machine under load is slow, and nothing here is judged by its time.
const PATIENCE_MS = 90_000;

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
  const page = await (await browser).newPage({ viewport: LAPTOP, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('dialog', (dialog) => faults.push(`${dialog.type()}: ${dialog.message()}`) && dialog.dismiss());
  page.on(
    'request',
    (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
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
  return expect.poll(read, { timeout: PATIENCE_MS });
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
  await button(page, 'Download').click();
  await (await download).saveAs(path);
  return path;
}

/** Drags through places in the maze, given in cells from the south-west post. One place is a click. */
export async function drag(page, mazeSize, ...places) {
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
