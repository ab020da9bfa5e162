import { join } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { ABSENT, PRESENT, WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { buildSheet } from '../../mazes/build-sheet.ts';
import { brokenRules, DuplicateFinder, measureMaze } from '../../mazes/checks/index.ts';
import { countParts } from '../../mazes/checks/parts.ts';
import { parseMaze } from '../../mazes/formats/index.ts';
import { generateMaze } from '../../mazes/generators/index.ts';
import { unmarkedMaze, withGoal } from '../../mazes/maze.ts';
import { bundledMazesFolder, findMazeFiles, loadMaze } from '../../mazes/node/maze-files.ts';
import { publicTable } from '../support/mazes.ts';

const demo = loadMaze(join(bundledMazesFolder(), 'demo.txt'));
const rulesOf = (maze) => brokenRules(maze).map(({ rule }) => rule);

test('measures a maze', () => {
  const maze = parseMaze(`
    o---o---o---o---o
    |       |     G |
    o   o   o   o---o
    |   |       |   |
    o   o   o---o---o
    |       |   |   |
    o   o---o   o   o
    | S             |
    o---o---o---o---o`);
  // Flood fill runs up the west side and is turned south at 1,3, which costs it two moves more than the staircase.
  expect(measureMaze(maze)).toEqual({
    width: 4,
    height: 4,
    length: 6,
    turns: 5,
    longestStraight: 1,
    longestDiagonal: 6,
    deadEnds: 3,
    loops: 1,
    unreachableCells: 1,
    difficulty: 8,
  });
});

test('names each broken rule', () => {
  const open = unmarkedMaze(new WallMap(16, 16, ABSENT));
  expect(brokenRules(open).map(({ message }) => message)).toEqual([
    'the start cell should have three walls and open to the north',
    'the goal has 8 entrances, and IEEE rules allow one',
    '224 posts outside the goal have no wall, the first north-east of cell 0,0',
  ]);
  expect(rulesOf(withGoal(open, [[15, 15]]))).toEqual(
    expect.arrayContaining(['goal-shape', 'wall-follower']),
  );
  expect(brokenRules(withGoal(demo, demo.goal.slice(1)))[0].message).toBe('the goal is not a rectangle');
  expect(rulesOf({ ...demo, start: { x: 1, y: 0, heading: 0 } })).toContain('start-corner');
  expect(rulesOf(unmarkedMaze(new WallMap(33, 3)))).toEqual([
    'size',
    'start-walls',
    'goal-reachable',
    'unknown-walls',
  ]);
  expect(brokenRules(unmarkedMaze(new WallMap(5, 5, PRESENT))).at(-1).message).toContain('--goal');
});

test('each hand is tried on its own', () => {
  const maze = parseMaze(`
    o---o---o---o
    |     G     |
    o   o---o   o
    |     S     |
    o---o---o---o`);
  expect(brokenRules(maze).at(-1).message).toContain('following the left or right wall');
  const island = parseMaze(`
    o---o---o---o---o
    |               |
    o   o---o---o   o
    |   | G     | S |
    o   o   o---o   o
    |               |
    o---o---o---o---o`);
  expect(brokenRules(island).at(-1).message).toContain('following the left wall');
});

test('our contest mazes are legal, and bare posts are counted as in the public results', () => {
  const ours = findMazeFiles([bundledMazesFolder()]).filter((path) => !path.endsWith('practice-5x5.txt'));
  expect(ours.length).toBeGreaterThan(10);
  expect(ours.flatMap((path) => rulesOf(loadMaze(path)))).toEqual([]);
  for (const { name, maze, bare_posts: barePosts } of publicTable('expected.csv')) {
    const broken = brokenRules(maze).find(({ rule }) => rule === 'bare-posts');
    expect(Number.parseInt(broken?.message ?? '0', 10), name).toBe(Number(barePosts));
  }
});

test('finds copies, near copies and turned copies, and no likeness in other mazes', () => {
  const make = (seed) => generateMaze({ kind: 'walk', width: 12, height: 7, seed }).walls;
  const quarterTurned = (walls) => {
    const turned = new WallMap(walls.height, walls.width, PRESENT);
    for (let cell = 0; cell < walls.cellCount; cell++) {
      const to = turned.cellAt(walls.yOf(cell), walls.width - 1 - walls.xOf(cell));
      for (const heading of [0, 1]) turned.setWall(to, heading + 1, walls.wall(cell, heading));
    }
    return turned;
  };
  const edited = make(1);
  edited.setWall(30, 0, edited.wall(30, 0) === ABSENT ? PRESENT : ABSENT);
  const finder = new DuplicateFinder();
  expect(finder.add('first', make(1))).toBeUndefined();
  expect(finder.add('other', make(2))).toBeUndefined();
  expect(finder.add('edited', edited)).toEqual({ original: 'first', differingWalls: 1, isTurned: false });
  expect(finder.add('copy', edited)).toEqual({ original: 'edited', differingWalls: 0, isTurned: false });
  for (let turns = 1, walls = quarterTurned(make(2)); turns < 4; turns++, walls = quarterTurned(walls)) {
    const pair = new DuplicateFinder();
    pair.add('other', make(2));
    expect(pair.add('turned', walls)).toEqual({ original: 'other', differingWalls: 0, isTurned: true });
  }
});

test('the parts are counted and drawn, with no post inside an open goal', () => {
  const maze = parseMaze(`
    o---o---o---o
    |     G   G |
    o   o   o   o
    |   | G   G |
    o   o---o---o
    | S |       |
    o---o---o---o`);
  expect(countParts(maze)).toEqual({ walls: 16, posts: 15 });
  const { svg } = new XMLParser({ ignoreAttributes: false, htmlEntities: true }).parse(
    buildSheet(maze, '<b>R&D'),
  );
  expect(svg.text.map((text) => text['#text'])).toEqual([
    '<b>R&D',
    '3×3 cells, 16 walls, 15 posts. North is up.',
  ]);
  // The south and the west boundary are one line of six walls.
  expect(svg.path.map((path) => path['@_d'].split('M').length - 1)).toEqual([16 - 6 + 1, 0, 15]);
});
