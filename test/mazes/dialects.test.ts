import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../firmware-logic/input-error.ts';
import { EAST } from '../../firmware-logic/maze/compass.ts';
import { ABSENT, PRESENT, WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { decodeMaze, drawMaze, encodeMaze, parseMaze } from '../../mazes/formats/index.ts';
import { unmarkedMaze } from '../../mazes/maze.ts';
import { loadMaze } from '../../mazes/node/maze-files.ts';
import { projectRoot } from '../support/cli.ts';
import { anyMaze } from './support.ts';

const sample = (name) => loadMaze(join(projectRoot, 'test/samples/mazes', name));
const picture = (walls) => drawMaze(unmarkedMaze(walls));

test.each(['blocks-star.txt', 'drawing.dat', 'hex-rows.dat', 'numeric-text.maz', 'udacity.txt'])(
  '%s is read by its content',
  (name) => expect(sample(name)).toEqual(sample('expected-4x4.txt')),
);

test('1,024 bytes are a half-size maze', () => {
  const walls = new WallMap(32, 32, ABSENT);
  walls.setWall(0, EAST, PRESENT);
  expect(picture(sample('halfsize-1024.maz').walls)).toBe(picture(walls));
});

test('a drawing in one character keeps its start and goal', () => {
  const maze = parseMaze('#######\n#....G#\n#.###.#\n#.#S..#\n#######');
  expect(maze).toMatchObject({ start: { x: 1, y: 0 }, goal: [[2, 1]] });
});

test('a file that two formats read differently is refused, naming both', () => {
  expect(() => parseMaze('#########\n#   #   #\n#########\n#       #\n#########', 'a.txt')).toThrow(
    'a.txt: this can be read as a drawing with one character to a wall (4×2) or as a drawing with three characters to a wall (2×2)',
  );
});

test('a C array may show itself as a drawing, but not as another maze', () => {
  const drawing = 'o---o---o\n|     G |\no   o---o\n|       |\no---o---o';
  const source = (values) => `/*\n${drawing}\n*/\nchar maze[2][2] = ${values};`;
  expect(parseMaze(source('{{12, 9}, {7, 7}}'))).toEqual(parseMaze(drawing));
  expect(() => parseMaze(source('{{14, 9}, {15, 7}}'))).toThrow(/a drawing with posts .* or as a C array/);
});

// The writers below share no code with the readers.
const range = (length) => Array.from({ length }, (_, index) => index);
const bitsOf = (walls, x, y) =>
  range(4).reduce(
    (bits, side) => bits | (Number(walls.wall(y * walls.width + x, side) === PRESENT) << side),
    0,
  );
const northFirst = (walls) => range(walls.height).reverse();

/** `marks` are the post, the horizontal wall, the upright wall and the floor. */
function drawn(walls, [post, flat, upright, floor], wallLength, stray) {
  const row = (y, side) =>
    post +
    range(walls.width)
      .map((x) => (bitsOf(walls, x, y) & side ? flat : floor).repeat(wallLength) + post)
      .join('');
  const inside = (x, y) => {
    const isMarked = stray && stray.cell % walls.cellCount === y * walls.width + x;
    return range(wallLength)
      .map((at) => (isMarked && at === wallLength >> 1 ? stray.mark : floor))
      .join('');
  };
  const cells = (y) =>
    upright +
    range(walls.width)
      .map((x) => inside(x, y) + (bitsOf(walls, x, y) & 2 ? upright : floor))
      .join('');
  return [...northFirst(walls).flatMap((y) => [row(y, 1), cells(y)]), row(0, 4)];
}

const stray = fc.option(fc.record({ cell: fc.nat(), mark: fc.constantFrom(...'x@M?^') }));
const block = fc.constantFrom(...'*#X█1o+W%');
const separator = fc.constantFrom(' ', ',', ', ', '\t');
const written = (walls, name) =>
  new TextDecoder().decode(encodeMaze(unmarkedMaze(walls), name).bytes).split('\n');

/** Each gives a function from the walls to the file's lines. */
const DIALECTS = {
  posts: fc
    .tuple(
      fc.constantFrom('o-| ', '+-| ', '+=| ', '*-| ', '#-| ', '+─│ '),
      fc.integer({ min: 1, max: 5 }),
      stray,
    )
    .map((style) => (walls) => drawn(walls, ...style)),
  blocks: fc.tuple(block, fc.constantFrom(...' .0_'), fc.constantFrom(1, 2), stray).map(
    ([mark, floor, ...rest]) =>
      (walls) =>
        drawn(walls, [mark, mark, mark, floor], ...rest),
  ),
  'blocks as wide as in mms': fc.tuple(block, stray).map(
    ([mark, marked]) =>
      (walls) =>
        drawn(walls, [mark, mark, mark, ' '], 3, marked),
  ),
  'wide blocks': fc.tuple(block, fc.constantFrom(...' 0'), fc.constantFrom('$&$&', '$& ', '$&,'), stray).map(
    ([mark, floor, widened, marked]) =>
      (walls) =>
        drawn(walls, [mark, mark, mark, floor], 1, marked).map((line) =>
          line.replace(/./g, widened).replace(/,$/, ''),
        ),
  ),
  'hexadecimal rows': fc.tuple(fc.constantFrom('', '0', '0x', '0x0'), separator, fc.boolean()).map(
    ([prefix, gap, isUpper]) =>
      (walls) =>
        northFirst(walls).map((y) =>
          range(walls.width)
            .map((x) => prefix + bitsOf(walls, x, y).toString(16)[isUpper ? 'toUpperCase' : 'toLowerCase']())
            .join(gap),
        ),
  ),
  Udacity: separator.map((gap) => (walls) => [
    `${walls.width}`,
    ...range(walls.width).map((x) =>
      range(walls.height)
        .map((y) => 15 - bitsOf(walls, x, y))
        .join(gap),
    ),
  ]),
  numeric: separator.map(
    (gap) => (walls) => written(walls, 'a.num').map((line) => line.replaceAll(' ', gap)),
  ),
  C: fc.constant((walls) => written(walls, 'a.c')),
};

const TITLES = [
  [],
  ['Final 2019'],
  ['W'],
  ['W H'],
  ['WxH'],
  ['# Maze 1'],
  ['October', '======='],
  ['*********', '* title *', '*********', ''],
];
const saving = fc.record({
  title: fc.constantFrom(...TITLES),
  indent: fc.constantFrom('', '  '),
  lineEnd: fc.constantFrom('\n', '\r\n', ' \n', '\n\n'),
  encoding: fc.constantFrom(['', 'utf8'], ['\ufeff', 'utf8'], ['\ufeff', 'utf16le']),
});

function save(lines, walls, { title, indent, lineEnd, encoding: [mark, encoding] }) {
  const head = title.map((line) => line.replace('W', walls.width).replace('H', walls.height));
  return Buffer.from(mark + [...head, ...lines].map((line) => indent + line + lineEnd).join(''), encoding);
}

const mazesFor = (dialect, min, max) =>
  fc.integer({ min, max }).chain((width) =>
    anyMaze({
      side: dialect === 'Udacity' ? fc.constant(width) : fc.integer({ min, max }),
      unknownShare: 0,
    }),
  );

function readOrRefusal(bytes) {
  try {
    return picture(decodeMaze(bytes, 'a.dat').walls);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).not.toMatch(/undefined|NaN/);
    return undefined;
  }
}

test.each(Object.entries(DIALECTS))(
  '%s: every variation of a maze of ordinary size is read',
  (name, dialect) => {
    fc.assert(
      fc.property(mazesFor(name, 5, 16), dialect, saving, ({ walls }, write, how) => {
        expect(picture(decodeMaze(save(write(walls), walls, how), 'a.dat').walls)).toBe(picture(walls));
      }),
      { numRuns: 50 },
    );
  },
);

// Tiny mazes are where two formats can look alike.
test.each(Object.entries(DIALECTS))('%s: no variation is ever read as a different maze', (name, dialect) => {
  fc.assert(
    fc.property(mazesFor(name, 1, 4), dialect, saving, ({ walls }, write, how) => {
      expect([undefined, picture(walls)]).toContain(readOrRefusal(save(write(walls), walls, how)));
    }),
    { numRuns: 200 },
  );
});

test.each(Object.entries(DIALECTS))(
  '%s: a lost line or character is refused, or does no harm',
  (name, dialect) => {
    fc.assert(
      fc.property(
        mazesFor(name, 6, 9),
        dialect,
        fc.nat(),
        fc.option(fc.nat(), { freq: 2 }),
        ({ walls }, write, row, column) => {
          const lines = write(walls);
          // Without a whole row of numbers, what is left can be a sound maze, which nothing could tell from one that was meant.
          fc.pre(column !== null || !['hexadecimal rows', 'C'].includes(name));
          const at = row % lines.length;
          const torn =
            column === null ? [] : [[...lines[at]].toSpliced(column % lines[at].length, 1).join('')];
          expect([undefined, picture(walls)]).toContain(
            readOrRefusal(Buffer.from(lines.toSpliced(at, 1, ...torn).join('\n'))),
          );
        },
      ),
      { numRuns: 60 },
    );
  },
);
