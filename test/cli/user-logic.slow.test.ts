import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { entriesIn, regressEach } from '../../hil/regress/ranking.ts';
import { serveDevice } from '../../hil/rig/serve-device.ts';
import { VirtualBoard } from '../../hil/virtual-board/virtual-board.ts';
import { loadMaze } from '../../index.ts';
import { unmarkedMaze } from '../../mazes/maze.ts';
import { bundledMazesFolder } from '../../mazes/node/maze-files.ts';
import { SAMPLE_PROGRAMS } from '../run/user-logic/mms/programs.ts';
import {
  micromouse,
  micromouseArguments,
  projectRoot,
  scratchFolder,
  startMicromouse,
} from '../support/cli.ts';
import { requireProgram } from '../support/programs.ts';

const practice = join(bundledMazesFolder(), 'practice-5x5.txt');
const patient = ['--timeout', '100'];

async function servedBoard(context) {
  requireProgram(context, 'socat');
  const board = new VirtualBoard(unmarkedMaze(loadMaze(practice).walls));
  const { path, close } = await serveDevice(board);
  onTestFinished(close);
  return {
    board,
    drive: ['drive', '--port', path, '--size', '5x5', '--watchdog', '5000', '--json', ...patient],
  };
}

test('a strategy file gives the same results on one thread and two, and allocates nothing', async () => {
  const cwd = scratchFolder();
  copyFileSync(join(projectRoot, 'examples/strategy.ts'), join(cwd, 'mine.ts'));
  const args = [
    'regress',
    practice,
    join(bundledMazesFolder(), 'demo.txt'),
    '--strategy',
    'mine.ts',
    '--json',
    ...patient,
  ];
  const one = JSON.parse((await micromouse([...args, '--allocations'], { cwd })).stdout);
  expect(one.summary).toMatchObject({ solved: 2, allocations: { allocatingCalls: 0, bytes: 0 } });
  expect(JSON.parse((await micromouse([...args, '--jobs', '2'], { cwd })).stdout).results).toEqual(
    one.results,
  );
});

test('an mms program drives a board on a pseudo-terminal, and its record replays', async (context) => {
  const { drive } = await servedBoard(context);
  const algo = ['--algo', SAMPLE_PROGRAMS.Python(context)];
  const record = join(scratchFolder(), 'drive.jsonl');
  const driven = JSON.parse((await micromouse([...drive, ...algo, '--record', record])).stdout);
  const { search, mms } = JSON.parse(
    (await micromouse(['run', practice, '--goal', '2,2', '--json', ...algo, ...patient])).stdout,
  );
  expect(driven).toMatchObject({ status: 'solved', search: { path: search.path }, mms });
  expect(await micromouse(['replay', record, ...algo, ...patient])).toMatchObject({ status: 0 });
});

test('Ctrl-C ends a drive whose strategy loops for ever, with the motors off', async (context) => {
  const { board, drive } = await servedBoard(context);
  const cwd = scratchFolder();
  writeFileSync(
    join(cwd, 'stuck.ts'),
    'export default (mouse) => ({ next() { while (mouse.cell !== 0); return 0; } });',
  );
  const record = join(cwd, 'drive.jsonl');
  const { child, finished } = startMicromouse([...drive, '--strategy', 'stuck.ts', '--record', record], {
    cwd,
  });
  await vi.waitUntil(() => existsSync(record) && readFileSync(record, 'utf8').includes('"move"'), 100_000);
  child.kill('SIGINT');
  expect(JSON.parse((await finished).stdout).status).toBe('stopped');
  await vi.waitUntil(() => !board.body.isDriven, 10_000);
});

test('`micromouse mms` is itself an mms program, which exits when done', async () => {
  const algo = [process.execPath, ...micromouseArguments, 'mms'].map((word) => `"${word}"`).join(' ');
  // If it did not exit, this timeout would outlast the test.
  const { status, stdout, stderr } = await micromouse(['run', '--algo', algo, '--timeout', '1000']);
  expect({ status, stderr }).toEqual({ status: 0, stderr: 'solved\n' });
  expect(stdout).toMatch(/^mms score +1\d\d\.\d$/m);
});

test('a sweep names the best values, which --param then sets and a failure repeats', async () => {
  const demo = join(bundledMazesFolder(), 'demo.txt');
  const strategy = join(scratchFolder(), 'mine.js');
  writeFileSync(
    strategy,
    `import { STRATEGIES } from 'micromouse-kit';
    export const params = { skill: 0 };
    export default (mouse, { skill }) => STRATEGIES.get(skill === 0.2 ? 'flood' : 'wall-follower')(mouse);`,
  );
  const regress = ['regress', demo, demo, '--strategy', strategy, '--timeout', '100'];
  expect(await micromouse([...regress, '--sweep', 'skill=0..0.3:0.1'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/better in 1 and worse in 0 of 1.\nUse them with --param skill=0.2\n$/),
  });
  expect(await micromouse([...regress, '--param', 'skill=0.1'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/micromouse run .* --param skill=0.1/),
  });
});

test('no entrant fails for what another did to its thread', async () => {
  const folder = scratchFolder();
  const flood = 'import { STRATEGIES } from "micromouse-kit"; export default STRATEGIES.get("flood");';
  writeFileSync(
    join(folder, 'a.ts'),
    `${flood} import { Flood } from "micromouse-kit"; Flood.prototype.downhill = () => -1;`,
  );
  writeFileSync(join(folder, 'b.ts'), flood);
  const reports = await regressEach([practice], entriesIn({ strategy: folder }), { timeoutSeconds: 100 });
  expect(reports.map(({ results }) => results[0].status)).toEqual(['gave-up', 'solved']);
});
