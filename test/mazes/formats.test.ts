import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../firmware-logic/input-error.ts';
import { PRESENT, UNKNOWN, WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { decodeMaze, drawMaze, encodeMaze, parseMaze } from '../../mazes/formats/index.ts';
import { unmarkedMaze, withGoal } from '../../mazes/maze.ts';
import { bundledMazesFolder, findMazeFiles, loadMaze } from '../../mazes/node/maze-files.ts';
import { solveMaze } from '../../mazes/solve.ts';
import { publicCollection, publicTable } from '../support/mazes.ts';
import { anyMaze } from './support.ts';

const CLEAN = `o---o---o---o
|         G |
o   o---o   o
| S |       |
o---o---o---o
`;
const demo = loadMaze(join(bundledMazesFolder(), 'demo.txt'));
const textOf = (maze, name) => new TextDecoder().decode(encodeMaze(maze, name).bytes);
const read = (text, name) => decodeMaze(new TextEncoder().encode(text), name);
const sorted = (maze) => ({ ...maze, goal: maze.goal.map(String).sort() });
const withLine = (text, number, line) =>
  text
    .split('\n')
    .toSpliced(number - 1, 1, ...[line].flat())
    .join('\n');

describe('round trips', () => {
  test.each(['a.txt', 'a.maze', 'a.map'])('%s keeps walls, unknown walls, start and goal', (name) => {
    fc.assert(
      fc.property(anyMaze(), (maze) => {
        const { bytes, warnings } = encodeMaze(maze, name);
        expect(warnings).toEqual([]);
        expect(sorted(decodeMaze(bytes, name))).toEqual(sorted(maze));
      }),
    );
  });

  test.each([['a.num'], ['a.c'], ['a.maz', 16], ['a.maz', 32], ['a.c', 16], ['a.h', 32]])(
    '%s keeps the walls',
    (name, side) => {
      fc.assert(
        fc.property(anyMaze({ side: side && fc.constant(side), unknownShare: 0 }), ({ walls }) => {
          const { bytes, warnings } = encodeMaze(unmarkedMaze(walls), name);
          expect(warnings).toEqual([]);
          expect(decodeMaze(bytes, name)).toEqual(unmarkedMaze(walls));
        }),
        { numRuns: 30 },
      );
    },
  );

  test('a C array keeps the start and the goal, and a numeric file is read with them if somebody adds the note', () => {
    fc.assert(
      fc.property(anyMaze({ unknownShare: 0 }), (maze) => {
        const { bytes, warnings } = encodeMaze(maze, 'a.c');
        expect(warnings).toEqual([]);
        expect(sorted(decodeMaze(bytes, 'a.c'))).toEqual(sorted(maze));
        const notes = textOf(maze, 'a.c')
          .match(/micromouse-kit .*\d/g)
          .join('\n');
        expect(sorted(read(`${textOf(maze, 'a.num')}${notes}`, 'a.num'))).toEqual(sorted(maze));
      }),
    );
  });

  test('a goal that nobody named stays unmarked', () => {
    expect(parseMaze(drawMaze(unmarkedMaze(demo.walls))).goalIsDefault).toBe(true);
  });

  test('each thing that a format cannot hold gets a warning, and a size it cannot hold an error', () => {
    const maze = {
      ...withGoal(unmarkedMaze(new WallMap(3, 3, UNKNOWN)), [[2, 2]]),
      start: { x: 1, y: 0, heading: 1 },
    };
    const { bytes, warnings } = encodeMaze(maze, 'a.num');
    expect(warnings.join('\n')).toMatch(/the goal.*\n.*the start 1,0.*\n.*unknown walls.*\n.*start heading/);
    expect(decodeMaze(bytes, 'a.num').walls).toEqual(new WallMap(3, 3, PRESENT));
    expect(() => encodeMaze(maze, 'a.maz')).toThrow(
      'a.maz: this format holds only 16×16 and 32×32 mazes, not 3×3',
    );
    expect(() => encodeMaze(maze, 'a.png')).toThrow('a.png: the name of a maze file ends in one of .txt');
  });

  test('a C array of another size has a list for each column, and reads back from among other tables', () => {
    const source = textOf(parseMaze(CLEAN), 'a.c');
    expect(source).toContain('maze[3][2] = {\n  {0x0E, 0x09},\n  {0x0D, 0x05},\n  {0x06, 0x03},\n};');
    expect(read(`int steps[2][2] = {{0, 1}, {1, 0}};\n${source}`, 'a.c').walls).toEqual(
      parseMaze(CLEAN).walls,
    );
    expect(() => read(source.replace('0x0D,', ''), 'a.c')).toThrow('a.c:4: this list has 5 values');
    expect(() => read(source + source, 'a.c')).toThrow('a.c:11: a second maze starts here');
  });

  test('the numeric and binary formats order cells and sides as other tools do', () => {
    expect(textOf(parseMaze(CLEAN), 'a.num').split('\n').slice(0, 3)).toEqual([
      '0 0 0 1 1 1',
      '0 1 1 0 0 1',
      '1 0 1 0 1 1',
    ]);
    const walls = new WallMap(16, 16, PRESENT);
    walls.setWall(0, 1, 0);
    const { bytes } = encodeMaze(unmarkedMaze(walls), 'a.maz');
    expect([bytes[0], bytes[1], bytes[16]]).toEqual([13, 15, 7]);
  });
});

describe('files as people save them', () => {
  test.each(
    Object.entries({
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      'CR alone': CLEAN.replaceAll('\n', '\r'),
      'a BOM': `\ufeff${CLEAN}`,
      'a title and notes': `October open\n=============\n${CLEAN}\nGood luck | S is the start\no = post\n`,
      'a boxed title': `+-----------+\n| The final |\n+-----------+\n${CLEAN}`,
      'a title in a row of rules': `+--+--+--+--+--+\nFinal\n${CLEAN}+--+--+--+--+--+\n`,
      'indentation and trailing spaces': CLEAN.replace(/^.+$/gm, '\t  $&  '),
      'blank lines between the rows': CLEAN.replaceAll('\n', '\n\n'),
      'no-break spaces': CLEAN.replaceAll(' ', '\u00a0'),
      'lower-case marks': CLEAN.toLowerCase(),
      'upper-case posts': CLEAN.toUpperCase(),
      'plus signs': CLEAN.replaceAll('o', '+'),
      'a post left out': CLEAN.replace('o   o---o', 'o    ---o'),
      'two characters a wall': '+--+--+--+\n|      G |\n+  +--+  +\n|S |     |\n+--+--+--+',
      'one character a wall': '+-+-+-+\n|    G|\n+ +-+ +\n|S|   |\n+-+-+-+',
      'any mark for a wall': CLEAN.replace(/[|-]/g, 'X'),
      'one mark for everything': CLEAN.replace(/[o|-]/g, '#'),
      'a route drawn in': drawMaze(parseMaze(CLEAN), [
        [0, 1],
        [1, 1],
      ]),
    }),
  )('a drawing with %s', (_, text) => {
    expect(read(text, 'FINAL.TXT')).toEqual(parseMaze(CLEAN));
  });

  const numeric = textOf(demo, 'a.num');
  const source = textOf(demo, 'a.c');
  test.each([
    ['a.NUM', 'tabs, CRLF and a BOM', `\ufeff${numeric.replaceAll(' ', '\t').replaceAll('\n', ' \r\n')}`],
    [
      'a.num',
      'a title and its lines reversed',
      `2019 final\nx y n e s w\n${numeric.split('\n').reverse().join('\n')}`,
    ],
    ['a.num', 'commas', numeric.replaceAll(' ', ', ')],
    ['a.c', 'decimal values', source.replace(/0x\w+/g, (value) => String(Number(value)))],
    ['a.c', 'numbers and braces in comments', `// {1, 2}\n${source.replaceAll(',\n', ', /* 7, } */\r\n')}`],
    ['a.h', 'two dimensions', source.replace(/^ {2}(.*),$/gm, '{$1},')],
    [
      'a.h',
      'other code round it',
      `#define N {1}\nextern "C" {\nint a[] = {1, 2};\n${source}int f() { return 1; }\n}`,
    ],
    ['a.h', 'flags above the wall bits', source.replaceAll('0x0', '0xF')],
  ])('%s with %s', (name, _, text) => {
    expect(read(text, name).walls).toEqual(demo.walls);
  });
});

describe('damaged files', () => {
  const numeric = textOf(parseMaze(CLEAN), 'a.num');
  const source = textOf(demo, 'a.c');
  test.each([
    [withLine(CLEAN, 3, 'o   o---o'), 'a.txt:3:10: this row ends after 2 cells, the others have 3'],
    [withLine(CLEAN, 1, 'o---o---o'), 'a.txt:1:10: this row ends after 2 cells, the others have 3'],
    [withLine(CLEAN, 4, '| S |        |'), 'a.txt:4:14: this row has 14 characters, the others have 13'],
    [withLine(CLEAN, 1, 'o---o   o---o'), 'a.txt:1:6: the north boundary is open'],
    [withLine(CLEAN, 5, 'o---o---o   o'), 'a.txt:5:10: the south boundary is open'],
    [withLine(CLEAN, 4, '  S |       |'), 'a.txt:4:1: the west boundary is open'],
    [withLine(CLEAN, 4, '| S |        '), 'a.txt:4:13: the east boundary is open'],
    [
      withLine(CLEAN, 4, '| S |'),
      'a.txt:4:6: this row ends after 1 cell, the others have 3. It is torn, or its east',
    ],
    [
      withLine(withLine(CLEAN, 3, 'o---o---o---o'), 4, '  S |       |'),
      'a.txt:4:1: the west boundary is open',
    ],
    [withLine(CLEAN, 1, []), 'a.txt:1:1: the north boundary is missing'],
    [withLine(CLEAN, 3, []), 'a.txt:3:1: a row of posts is missing'],
    [withLine(CLEAN, 4, []), 'a.txt:4:1: a row of cells is missing'],
    [withLine(CLEAN, 5, []), 'a.txt:4:1: the drawing ends here'],
    [withLine(CLEAN, 4, '| S  |      |'), 'a.txt:4:6: this wall is out of line'],
    [withLine(CLEAN, 3, 'o    o---o  o'), 'a.txt:3:5: this post is out of line'],
    [withLine(CLEAN, 2, '|\t  G |'), 'a.txt:2:2: this row has a tab'],
    [CLEAN.replace('G', 'S'), 'a.txt:2:10: cells 0,0 and 2,1 are both marked S'],
    [
      `${CLEAN}\n${CLEAN}`,
      'a.txt:7:1: a row of cells is missing above this row, or a second maze starts here',
    ],
    ['', 'a.txt: this file is empty'],
    ['Good luck!', 'a.txt: no maze found. The formats that can be read are:\n  a drawing with posts'],
    [`o${'-o'.repeat(4097)}\n|${' |'.repeat(4097)}\no${'-o'.repeat(4097)}`, 'a.txt:1:1: the maze is 4097×1'],
    [
      withLine(numeric, 1, '0 0 0 0 1 1'),
      'a.num:1: a wall is stored on one side only: cell 0,0 has no east wall, but cell 1,0 (a.num:3)',
    ],
    [withLine(numeric, 2, '0 1 0 0 0 1'), 'a.num:2: the north boundary is open at cell 0,1'],
    [withLine(numeric, 3, '1 0 1 0'), 'a.num:3: this line is damaged and cell 1,0'],
    [withLine(numeric, 3, []), 'a.num:2: cell 1,0 of this 3×2 maze is missing'],
    [`${numeric}0 0 1 1 1 1`, 'a.num:7: cell 0,0 has other walls on line 1'],
    ['99999999999 0 1 1 1 1', 'a.num:1: cell 99999999999,0 is past the limit'],
    [source.replace('0x0E', '0x06'), 'a.c:4: the west boundary is open at cell 0,0'],
    [source.replace('0x0E', 'WALL'), 'a.c:4: this list has a value that is not a number'],
    [source.replace('0x0E,', ''), 'a.c:4: this list has 255 values'],
    [source + source, 'a.c:24: a second maze starts here'],
    [source.replace(/goal: \d+/, 'goal: 16'), 'a.c:2: cell 16,7 is outside this 16×16 maze'],
    ['\0'.repeat(256), 'a.maz: byte 0: the south boundary is open at cell 0,0'],
  ])('case %#', (text, message) => {
    expect(() => read(text, message.split(':')[0])).toThrow(message);
  });

  test.each(['.txt', '.num', '.maz', '.c'])(
    'random damage to a %s file gives a whole maze or a message with its name',
    (extension) => {
      const name = `fuzz${extension}`;
      const clean = [...encodeMaze(demo, name).bytes];
      const byte = fc.oneof(fc.nat(255), fc.constantFrom(...new TextEncoder().encode('o+-|. \nSG019{},/*')));
      const edit = fc.tuple(
        fc.nat(clean.length),
        fc.oneof(fc.nat(2), fc.nat(3000)),
        fc.array(byte, { maxLength: 3 }),
      );
      fc.assert(
        fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
          const bytes = edits.reduce((all, [at, cut, added]) => all.toSpliced(at, cut, ...added), clean);
          try {
            const maze = decodeMaze(Uint8Array.from(bytes), name);
            expect(drawMaze(parseMaze(drawMaze(maze)))).toBe(drawMaze(maze));
          } catch (error) {
            if (!(error instanceof InputError)) throw error;
            expect(error.message).toMatch(/^fuzz\.\w+:(\d+| )/);
            expect(error.message).not.toMatch(/undefined|NaN/);
          }
        }),
        { numRuns: 400 },
      );
    },
  );
});

test('our mazes, and the public ones if they are at hand, load and give their known routes', () => {
  const files = findMazeFiles([
    bundledMazesFolder(),
    ...['classic', 'halfsize', 'training', 'formats']
      .map((folder) => join(publicCollection ?? '', folder))
      .filter((folder) => publicCollection && existsSync(folder)),
  ]);
  const mazes = new Map(files.map((path) => [path, loadMaze(path)]));
  const known = {
    '11simple.maz': 29,
    '1stworld.maz': 85,
    'japan2017ef.maz': 99,
    'uk2011f.maz': 71,
    'blank.num': 14,
    'example1.num': 84,
    'example5.num': 98,
    '09MM2019C_Cheese.maze': 25,
    '21MM2018HX_Taiwan.maze': 94,
    '32_unknown.maze': null,
  };
  for (const { path, length } of [
    { path: join(bundledMazesFolder(), 'practice-5x5.txt'), length: 10 },
    ...publicTable('expected.csv').map((row) => ({
      path: join(publicCollection, row.name),
      length: row.shortest_moves ? +row.shortest_moves : null,
    })),
    // Samples of other tools' formats are checked too, if somebody has put them in a folder beside the public mazes.
    ...Object.entries(publicCollection && existsSync(join(publicCollection, 'formats')) ? known : {}).map(
      ([name, length]) => ({
        path: join(publicCollection, 'formats', name),
        length,
      }),
    ),
  ]) {
    const lengths = ['flood', 'dijkstra', 'astar'].map(
      (algorithm) => solveMaze(mazes.get(path), algorithm).length,
    );
    expect(lengths, path).toEqual([length, length, length]);
  }
});
