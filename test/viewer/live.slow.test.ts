import { expect, onTestFinished, test, vi } from 'vitest';
import { serveDevice } from '../../hil/rig/serve-device.ts';
import { VirtualBoard } from '../../hil/virtual-board/virtual-board.ts';
import { loadMaze } from '../../mazes/node/maze-files.ts';
import { openLiveView } from '../../viewer/server/live-view.ts';
import { startMicromouse } from '../support/cli.ts';
import { requireProgram } from '../support/programs.ts';
import { button, eventually, expectRunFigures, figure, visit } from './browser.ts';
import { DEMO, PRACTICE, recorded } from './runs.ts';

test('the stop button of `drive --view` stops a virtual board', async (context) => {
  requireProgram(context, 'socat');
  const board = new VirtualBoard(loadMaze(DEMO));
  const served = await serveDevice(board);
  onTestFinished(served.close);
  const { output, finished } = startMicromouse([
    'drive',
    '--port',
    served.path,
    '--view',
    '--json',
    '--watchdog',
    '5000',
  ]);
  const address = () => /http:\S+/.exec(output.stderr)?.[0];
  await eventually(address).toBeDefined();
  const page = await visit(context, address());
  await eventually(async () => Number(await figure(page, 'Search moves'))).toBeGreaterThan(1);
  await eventually(async () => String(await figure(page, 'Battery'))).toMatch(/^\d\.\d\d V$/);
  expect(await page.locator('.sensor').count()).toBe(3);

  await page.getByRole('button', { name: 'Stop' }).click();
  const { status, search } = JSON.parse((await finished).stdout);
  expect(status).toBe('stopped');
  expect(board.body.isDriven).toBe(false);
  await page.getByRole('heading', { name: 'stopped' }).waitFor();
  await eventually(() => figure(page, 'Search moves')).toEqual([`${search.moves}`]);
});

async function watch(context, onStop) {
  const view = await openLiveView(onStop);
  onTestFinished(view.close);
  return { view, page: await visit(context, view.url), ...(await recorded(loadMaze(PRACTICE))) };
}

test('Space stops the mouse, and a lost connection is shown as such', async (context) => {
  const onStop = vi.fn();
  const { view, page, events } = await watch(context, onStop);
  events.slice(0, 5).forEach(view.publish);
  await page.getByRole('heading', { name: 'driving' }).waitFor();
  await page.keyboard.press('Space');
  await eventually(() => onStop.mock.calls.length).toBe(1);
  await view.close();
  expect(await page.getByRole('alert').textContent()).toContain('cannot stop it');
  expect(await page.locator('.stop').isDisabled()).toBe(true);
});

test('a run that has ended stays on the page as a replay', async (context) => {
  const { view, page, events, result } = await watch(context, vi.fn());
  await page.locator('.stop:enabled').waitFor();
  events.forEach(view.publish);
  await view.close();
  await expectRunFigures(page, result);
  await button(page, 'To the beginning').click();
  await eventually(() => figure(page, 'Search moves')).toEqual(['0']);
});
