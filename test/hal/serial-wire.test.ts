import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TURN_KINDS } from '../../firmware-logic/planner/lattice.ts';
import { encodeLine, encodeMotion, parseLine, parseMotion, parseNumber } from '../../hal/serial/wire.ts';
import { VirtualBoard } from '../../hil/virtual-board/virtual-board.ts';
import { parseMaze } from '../../mazes/formats/index.ts';
import { smallMaze } from './contract.ts';

const manual = readFileSync(new URL('../../docs/protocol.md', import.meta.url), 'utf8');

function linesUntil(board, timeMs) {
  const { timeMs: sentMs, sent } = board.advanceTo(timeMs);
  if (sent.length === 0) return [];
  const lines = Buffer.from(sent).toString().trim().split('\n');
  return [...lines.map((line) => [sentMs, '<', line]), ...linesUntil(board, timeMs)];
}

test("the manual's transcript is what the virtual board says", () => {
  const board = new VirtualBoard(parseMaze(/```\n(o---[^`]*)```/.exec(manual)[1]));
  const rows = /```transcript\n([^`]*)```/.exec(manual)[1].matchAll(/(\d+) ([<>]) (.*?\*\w{4})/g);
  const transcript = [...rows].map(([, timeMs, side, line]) => [Number(timeMs), side, line]);
  const replayed = [];
  for (const row of transcript.filter(([, side]) => side === '>')) {
    replayed.push(...linesUntil(board, row[0]), row);
    board.receive(Buffer.from(`${row[2]}\n`));
  }
  expect(transcript.length).toBeGreaterThan(30);
  expect([...replayed, ...linesUntil(board, 60_000)]).toEqual(transcript);
});

test('turns have the numbers that the manual gives them', () => {
  const shapes = [...manual.matchAll(/^\| (\d) +\| `(\w+)` +\| \d+°/gm)];
  expect(shapes.map(([, , kind]) => kind)).toEqual(TURN_KINDS);
  for (const [, number, kind] of shapes) {
    expect(encodeMotion({ kind, side: 'left' })).toBe(`L${number}`);
    expect(parseMotion(`R${number}`)).toEqual({ kind, side: 'right' });
  }
});

test('a line with any one byte changed, or cut short anywhere, is refused', () => {
  const line = encodeLine(513, 'queue F12 R2 D3').trim();
  expect(parseLine(line)).toEqual({ sequence: 513, word: 'queue', args: ['F12', 'R2', 'D3'] });
  for (let at = 0; at < line.length; at++) {
    const changed = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte))
      .filter((character) => character !== line[at])
      .map((character) => line.slice(0, at) + character + line.slice(at + 1));
    expect([...changed, line.slice(0, at)].filter(parseLine)).toEqual([]);
  }
});

test('numbers are whole, decimal and fit 32 bits', () => {
  expect(['0', '-2147483648', '2147483647'].map(parseNumber)).toEqual([0, -(2 ** 31), 2 ** 31 - 1]);
  for (const text of ['', '1.5', '1e3', '0x10', '+1', '2147483648', undefined])
    expect(parseNumber(text)).toBeNaN();
});

test('the virtual board answers every sound line, in a line that fits, whatever it holds', () => {
  const word = fc.constantFrom(
    ...'hello set poll sense encoders motors stop look move park queue race dash jog pulse range abilities x'.split(
      ' ',
    ),
  );
  const argument = fc.constantFrom(
    ...'0 1 2 3 16 -1 2147483647 F1 F255 D2 R0 L2 R9 bench cellMm __proto__'.split(' '),
  );
  const step = fc.tuple(word, fc.array(argument, { maxLength: 2 }), fc.nat(700), fc.uint8Array());
  fc.assert(
    fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
      const board = new VirtualBoard(smallMaze);
      let nowMs = 0;
      board.receive(Buffer.from(encodeLine(0, 'hello 1 99')));
      steps.forEach(([command, args, pauseMs, noise], index) => {
        board.receive(noise);
        board.receive(Buffer.from(`\n${encodeLine(index + 1, [command, ...args].join(' '))}`));
        nowMs += pauseMs;
        const frames = linesUntil(board, nowMs).map(([, , line]) => parseLine(line));
        expect(frames).not.toContain(undefined);
        expect(frames.filter((frame) => frame.sequence === index + 1 && frame.word !== 'done')).toHaveLength(
          1,
        );
      });
    }),
    { numRuns: 40 },
  );
});
