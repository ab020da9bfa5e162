import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ABSENT, PRESENT, WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { brokenRules, measureMaze } from '../../mazes/checks/index.ts';
import { drawMaze } from '../../mazes/formats/index.ts';
import { Carver } from '../../mazes/generators/carver.ts';
import {
  completeMaze,
  GENERATOR_KINDS,
  generateMaze,
  initialWallState,
} from '../../mazes/generators/index.ts';
import { generateMazeOnThreads } from '../../mazes/node/generate-on-threads.ts';
import { carveFreeRows } from '../../mazes/node/tiles-worker.ts';
import { naiveDistances, seeds } from './support.ts';

const side = fc.oneof(fc.integer({ min: 2, max: 5 }), fc.integer({ min: 2, max: 40 }));
const recipes = (kinds, more = {}) =>
  fc.record({ kind: fc.constantFrom(...kinds), width: side, height: side, seed: seeds, ...more });

const cellsOf = (walls) => Array.from(walls.openings, (_, cell) => cell);
const wallsRound = (walls, cell) =>
  [0, 1, 2, 3].filter((heading) => walls.wall(cell, heading) === PRESENT).length;
const passages = (walls) => cellsOf(walls).reduce((sum, cell) => sum + 4 - wallsRound(walls, cell), 0) / 2;
const deadEnds = (walls) => cellsOf(walls).filter((cell) => wallsRound(walls, cell) === 3).length;
const isConnected = (walls) => naiveDistances(walls, [[0, 0]]).every(Number.isFinite);
const stepsOf = (recipe) => {
  const steps = [];
  return { steps, maze: generateMaze(recipe, { onStep: (...step) => steps.push(step) }) };
};

test('walk and tiles are perfect', () => {
  const walkLength = fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined, freq: 2 });
  fc.assert(
    fc.property(recipes(['walk', 'tiles'], { walkLength }), (recipe) => {
      const { walls } = generateMaze(recipe);
      return isConnected(walls) && passages(walls) === walls.cellCount - 1;
    }),
    { numRuns: 200 },
  );
});

test('a limit on the walks makes more of them', () => {
  const walks = (walkLength) => {
    const { steps, maze } = stepsOf({ kind: 'walk', width: 30, height: 30, seed: 1, walkLength });
    return steps.filter(([cell], index) => index === 0 || cell !== maze.walls.neighbour(...steps[index - 1]))
      .length;
  };
  expect(walks(3)).toBeGreaterThan(899 / 3.3);
  expect(walks(undefined)).toBeLessThan(899 / 5);
});

test('frontier is connected, and its one loop is the room round the centre post', () => {
  fc.assert(
    fc.property(recipes(['frontier'], { order: fc.constantFrom('random', 'fifo') }), (recipe) => {
      const { walls } = generateMaze(recipe);
      const northEast = walls.cellAt(walls.width >> 1, walls.height >> 1);
      const southWest = northEast - walls.width - 1;
      const room = [
        walls.wall(southWest, 0),
        walls.wall(southWest, 1),
        walls.wall(northEast, 2),
        walls.wall(northEast, 3),
      ];
      return (
        isConnected(walls) && passages(walls) === walls.cellCount && room.every((wall) => wall === ABSENT)
      );
    }),
    { numRuns: 200 },
  );
});

test('frontier in fifo order grows ring by ring, and in random order does not', () => {
  const growsInRings = (order) => {
    const { steps, maze } = stepsOf({ kind: 'frontier', width: 20, height: 20, seed: 1, order });
    const rings = steps.map(
      ([cell]) => Math.abs(maze.walls.xOf(cell) - 9.5) + Math.abs(maze.walls.yOf(cell) - 9.5),
    );
    return rings.every((ring, index) => index === 0 || ring >= rings[index - 1]);
  };
  expect([growsInRings('fifo'), growsInRings('random')]).toEqual([true, false]);
});

test('obstacles connects start and target, and has walls only round blocked cells', () => {
  fc.assert(
    fc.property(recipes(['obstacles'], { blockedPercent: fc.constantFrom(0, 25, 60) }), (recipe) => {
      const { walls, goal } = generateMaze(recipe);
      const isBlocked = (cell) => wallsRound(walls, cell) === 4;
      const hasStrayWall = cellsOf(walls).some((cell) =>
        [0, 1].some(
          (heading) =>
            walls.wall(cell, heading) === PRESENT &&
            !walls.isBoundary(cell, heading) &&
            !isBlocked(cell) &&
            !isBlocked(walls.neighbour(cell, heading)),
        ),
      );
      return Number.isFinite(naiveDistances(walls, goal)[0]) && !hasStrayWall;
    }),
    { numRuns: 200 },
  );
});

test.each([
  [undefined, 0.25],
  [10, 0.1],
])('obstacles with %s percent blocks that share', (blockedPercent, share) => {
  const { walls } = generateMaze({ kind: 'obstacles', width: 200, height: 200, seed: 1, blockedPercent });
  expect(walls.openings.filter((bits) => bits === 0).length / walls.cellCount).toBeCloseTo(share, 2);
});

test('removing walls takes exactly that share of the standing inner walls, and adds none', () => {
  fc.assert(
    fc.property(
      recipes(['frontier', 'walk', 'tiles', 'obstacles']),
      fc.integer({ min: 0, max: 100 }),
      (recipe, percent) => {
        const before = generateMaze(recipe).walls;
        const after = generateMaze({ ...recipe, removeWallsPercent: percent }).walls;
        const standing = 2 * before.cellCount - before.width - before.height - passages(before);
        expect(passages(after) - passages(before)).toBe(Math.round((standing * percent) / 100));
        expect(before.openings.every((bits, cell) => (bits & after.openings[cell]) === bits)).toBe(true);
      },
    ),
  );
});

test('removing dead ends opens that many, one wall each, and the start last', () => {
  fc.assert(
    fc.property(recipes(['frontier', 'walk', 'tiles']), (recipe) => {
      const before = generateMaze(recipe).walls;
      const few = deadEnds(before) >> 2;
      const after = generateMaze({ ...recipe, removeDeadEnds: few }).walls;
      expect([deadEnds(before) - deadEnds(after), passages(after) - passages(before)]).toEqual([few, few]);
      expect(wallsRound(after, 0) === 3).toBe(wallsRound(before, 0) === 3);
      expect(deadEnds(generateMaze({ ...recipe, removeDeadEnds: before.cellCount }).walls)).toBe(0);
    }),
  );
});

test('contest mazes of odd, oblong and tiny sizes break no rule and waste no cell', () => {
  for (const [seed, [width, height]] of [
    [5, 5],
    [5, 7],
    [9, 6],
    [11, 13],
    [17, 19],
  ].entries()) {
    const maze = generateMaze({ kind: 'contest', width, height, seed });
    expect(brokenRules(maze), drawMaze(maze)).toEqual([]);
    expect(measureMaze(maze).unreachableCells).toBe(0);
  }
});

test.each(GENERATOR_KINDS)('the steps of %s rebuild the maze that it makes with nobody listening', (kind) => {
  const recipe = { kind, width: 17, height: 15, seed: 3, removeWallsPercent: 5, removeDeadEnds: 3 };
  const rebuilt = new WallMap(17, 15, initialWallState(kind));
  for (const step of stepsOf(recipe).steps) rebuilt.setWall(...step);
  expect(rebuilt).toEqual(generateMaze(recipe).walls);
});

test.each(['frontier', 'walk', 'tiles', 'obstacles'])(
  '%s reports rising progress on a large maze',
  (kind) => {
    const fractions = [];
    generateMaze(
      { kind, width: 800, height: 800, seed: 1 },
      { onProgress: (fraction) => fractions.push(fraction) },
    );
    expect(fractions.length).toBeGreaterThan(1);
    expect(
      fractions.every((fraction, index) => fraction <= 1 && fraction > (fractions[index - 1] ?? 0)),
    ).toBe(true);
  },
);

// Users keep seeds in place of files, so these may never change.
test('a seed gives the maze that it always gave', () => {
  const digests = GENERATOR_KINDS.map((kind) => {
    const size = kind === 'contest' ? { width: 16, height: 16 } : { width: 150, height: 90 };
    const maze = generateMaze({ kind, ...size, seed: 1977, removeWallsPercent: 2, removeDeadEnds: 2 });
    return `${kind} ${createHash('sha256').update(drawMaze(maze)).digest('hex').slice(0, 12)}`;
  });
  expect(digests).toMatchInlineSnapshot(`
    [
      "frontier d788c110c5f0",
      "walk d56c05fe6113",
      "tiles 0f57b36a7c4c",
      "obstacles d53693ba199a",
      "contest 531028c9cc20",
    ]
  `);
});

test('tiles does not depend on the number of threads', async () => {
  const recipe = { kind: 'tiles', width: 301, height: 203, seed: 9, walkLength: 20, removeDeadEnds: 5 };
  expect(drawMaze(await generateMazeOnThreads(recipe, { threads: 3 }))).toBe(drawMaze(generateMaze(recipe)));
});

test('rows of tiles can be carved in any order, each by another thread', () => {
  fc.assert(
    fc.property(recipes(['tiles']), (recipe) => {
      const { width, height } = recipe;
      const job = { ...recipe, openings: new Uint8Array(width * height) };
      for (let row = height; row >= 0; row--) carveFreeRows({ ...job, nextRow: Int32Array.of(row) }).next();
      expect(completeMaze(new Carver(new WallMap(width, height, job.openings)), recipe)).toEqual(
        generateMaze(recipe),
      );
    }),
    { numRuns: 30 },
  );
});

test.each([
  [{ width: 4097 }, '4097×8 is out of range: each side of a walk maze takes 2 to 4096 cells'],
  [{ width: 1 }, '1×8 is out of range'],
  [{ kind: 'contest', width: 33 }, 'each side of a contest maze takes 5 to 32 cells'],
  [{ kind: 'spiral' }, 'the generators are frontier, walk'],
  [{ walkLength: 0 }, 'walkLength is 0'],
  [{ seed: Number.NaN }, 'seed is NaN'],
  [{ removeWallsPercent: 101 }, 'removeWallsPercent is 101'],
])('refuses %j', (change, message) => {
  expect(() => generateMaze({ kind: 'walk', width: 8, height: 8, seed: 1, ...change })).toThrow(message);
});
