import { expect, test } from 'vitest';
import { encodeLine, parseLine } from '../../../hal/serial/wire.ts';
import { checkBoard } from '../../../hil/bring-up/check/check-board.ts';
import { DeviceRig } from '../../../hil/rig/device-rig.ts';
import { VirtualBoard } from '../../../hil/virtual-board/virtual-board.ts';
import { smallMaze } from '../../hal/contract.ts';
import { rewriting, tampered } from '../serial-fixtures.ts';

function check(device, options) {
  const rig = new DeviceRig(device);
  return rig.run(checkBoard(rig.port, options));
}

const named = (results, wanted) => results.filter(({ status }) => status === wanted).map(({ name }) => name);

test.each([true, false])('passes a virtual board whose abilities are all %s', async (can) => {
  const board = new VirtualBoard(smallMaze, { abilities: { smoothTurns: can, diagonals: can } });
  const results = await check(board, { wheels: true });
  expect(results.filter(({ status }) => status !== 'pass')).toEqual([]);
  expect(board.body.encoders()).not.toEqual([0, 0]);
});

test('turns no wheel unless told to', async () => {
  const board = new VirtualBoard(smallMaze);
  const results = await check(board);
  expect(named(results, 'fail')).toEqual([]);
  expect(named(results, 'skip')).toContain('makes a speed run, and times it');
  expect(board.body.encoders()).toEqual([0, 0]);
});

test('stops the wheels when it is interrupted', async () => {
  const board = new VirtualBoard(smallMaze);
  const interruption = new AbortController();
  const toHost = (line) => {
    if (board.body.isDriven) interruption.abort();
    return `${line}\n`;
  };
  const checking = check(tampered(board, { toHost }), { wheels: true, signal: interruption.signal });
  await expect(checking).rejects.toMatchObject({ status: 'stopped' });
  expect(board.body.isDriven).toBe(false);
});

/** Gives every line a fresh number on its way in, so that the board takes each for new. */
function forgetful(board) {
  let count = 0;
  const asked = new Map();
  const renumber = (numberFor) => (line) => {
    const frame = parseLine(line);
    return frame ? encodeLine(numberFor(frame.sequence), [frame.word, ...frame.args].join(' ')) : '';
  };
  return tampered(board, {
    toBoard: renumber((sequence) => asked.set(++count, sequence).size),
    toHost: renumber((sequence) => asked.get(sequence) ?? 0),
  });
}

const withFilters = (filters) => (board) => tampered(board, filters);
const withBody = (methods) => (board) => Object.assign(board.body, methods(board.body)) && board;
const resign = (line) =>
  line.replace(/^(\d+) (.*)\*\w{4}\r?$/, (_, number, text) => encodeLine(number, text).trim());

test.each([
  ['is dead', withFilters({ toHost: () => '' }), /answers a hello/],
  ['carries out repeats', forgetful, /carries it out once/],
  ['obeys late copies', forgetful, /late copy/],
  ['checks no checksum', withFilters({ toBoard: (line) => `${resign(line)}\n` }), /wrong checksum/],
  ['ignores unknown commands', withFilters({ toHost: rewriting('err unknown', '') }), /unknown commands/],
  ['sends no "done"', withFilters({ toHost: rewriting(/^done.*/, '') }), /end of an action/],
  ['chokes on CR', withFilters({ toBoard: (line) => (line.endsWith('\r') ? '' : `${line}\n`) }), /CRLF/],
  ['has a short buffer', withFilters({ toBoard: (line) => `${line.slice(0, 58)}\n` }), /longest line/],
  ['hides its diagonals', withFilters({ toHost: rewriting(/^ok 1 3/, 'ok 1 1') }), /within its abilities/],
  ['ignores a stop', withFilters({ toBoard: rewriting(/^stop/, 'set bench 0') }), /on a stop/],
  ['has no watchdog', withBody(() => ({ hold() {} })), /has a watchdog/],
  [
    'has a reversed motor',
    withFilters({ toBoard: rewriting(/^motors 0 1/, 'motors 0 -1') }),
    /the right way/,
  ],
  [
    'drives on in a silence',
    withBody((body) => ({ hold: () => body.activity === 'manual' && body.stop('watchdog') })),
    /holds a move/,
  ],
])('catches a board that %s', async (_, broken, failingCheck) => {
  const results = await check(broken(new VirtualBoard(smallMaze)), { wheels: true });
  expect(named(results, 'fail')).toContainEqual(expect.stringMatching(failingCheck));
});
