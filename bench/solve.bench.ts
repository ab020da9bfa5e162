import { createRequire } from 'node:module';
import ndarray from 'ndarray';
import createGraph from 'ngraph.graph';
import { aStar } from 'ngraph.path';
import PF from 'pathfinding';
import { CellSet } from '../firmware-logic/maze/cell-set.ts';
import { EAST, NORTH } from '../firmware-logic/maze/compass.ts';
import type { Point } from '../firmware-logic/maze/course.ts';
import { ABSENT, UNKNOWN_IS_WALL, type WallMap } from '../firmware-logic/maze/wall-map.ts';
import { AStar } from '../firmware-logic/search/a-star.ts';
import { Dijkstra } from '../firmware-logic/search/dijkstra.ts';
import { WALLED_IN } from '../mazes/generators/carver.ts';
import { generateMaze } from '../mazes/generators/index.ts';
import type { Maze } from '../mazes/maze.ts';
import { Random } from '../mazes/random.ts';
import { SOLVE_ALGORITHMS, solveMaze } from '../mazes/solve.ts';
import { bestMs, peakBytes, printFigure } from './maze-measures.ts';

const SIDE = 1024;
const LARGEST_SIDE = 4096;
const FIELDS = 3;
const RANDOM_QUERIES = 7;
const ROUNDS = 2;

/** Does the set-up for one query, which is not timed, and returns the search, which gives the route's length. */
type Finder = (from: Point, to: Point) => () => number;

const createL1Planner: (grid: ndarray.NdArray) => {
  search(...ends: [...Point, ...Point, path: number[]]): number;
} = createRequire(import.meta.url)('l1-path-finder');

function ours(Search: typeof AStar | typeof Dijkstra): (walls: WallMap) => Finder {
  return (walls) => {
    const solver = new Search(walls);
    return (from, to) => {
      const target = new CellSet(walls, [to]);
      return () => solver.search(walls.cellAt(...from), target, UNKNOWN_IS_WALL);
    };
  };
}

function jumpPoints(walls: WallMap): Finder {
  const grid = new PF.Grid(SIDE, SIDE);
  walls.openings.forEach((bits, cell) => {
    grid.setWalkableAt(walls.xOf(cell), walls.yOf(cell), bits !== WALLED_IN);
  });
  const finder = PF.JumpPointFinder({ diagonalMovement: PF.DiagonalMovement.Never });
  return (from, to) => {
    // A search spoils its grid.
    const copy = grid.clone();
    return () => finder.findPath(...from, ...to, copy).length - 1;
  };
}

function ngraph(walls: WallMap): Finder {
  const graph = createGraph<Point>();
  walls.openings.forEach((bits, cell) => {
    if (bits !== WALLED_IN) graph.addNode(cell, [walls.xOf(cell), walls.yOf(cell)]);
  });
  for (let cell = 0; cell < walls.cellCount; cell++) {
    for (const heading of [NORTH, EAST] as const) {
      if (walls.wall(cell, heading) === ABSENT) graph.addLink(cell, walls.neighbour(cell, heading));
    }
  }
  const finder = aStar(graph, {
    heuristic: ({ data: a }, { data: b }) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]),
  });
  return (from, to) => () => finder.find(walls.cellAt(...from), walls.cellAt(...to)).length - 1;
}

function l1(walls: WallMap): Finder {
  const blocked = walls.openings.map((bits) => Number(bits === WALLED_IN));
  const planner = createL1Planner(ndarray(blocked, [SIDE, SIDE], [1, SIDE]));
  return (from, to) => () => planner.search(...from, ...to, []);
}

/** The field's own start and target, which are opposite corners, and random pairs of cells that are connected. */
function queriesFor(field: Maze, random: Random): [Point, Point][] {
  const { walls, start, goal } = field;
  const connected = solveMaze(field, 'flood').expanded;
  const pick = (): Point => {
    const cell = connected[random.below(connected.length)];
    return [walls.xOf(cell), walls.yOf(cell)];
  };
  return [
    [[start.x, start.y], goal[0]],
    ...Array.from({ length: RANDOM_QUERIES }, (): [Point, Point] => [pick(), pick()]),
  ];
}

const contenders = [
  { name: 'our A*', build: ours(AStar), aim: '' },
  { name: 'our Dijkstra', build: ours(Dijkstra), aim: '' },
  { name: 'pathfinding, jump points', build: jumpPoints, aim: 'aim: at least 4' },
  { name: 'ngraph.path A*', build: ngraph, aim: 'aim: at least 10' },
  { name: 'l1-path-finder', build: l1, aim: '' },
].map((contender) => ({ ...contender, buildMs: 0, queryMs: 0 }));

for (let seed = 1; seed <= FIELDS; seed++) {
  const field = generateMaze({ kind: 'obstacles', width: SIDE, height: SIDE, seed });
  const queries = queriesFor(field, new Random(seed));
  const lengths: number[] = [];
  for (const contender of contenders) {
    const begin = performance.now();
    const finder = contender.build(field.walls);
    contender.buildMs += (performance.now() - begin) / FIELDS;
    for (const [index, query] of queries.entries()) {
      let ms = Number.POSITIVE_INFINITY;
      for (let round = 0; round < ROUNDS; round++) {
        const search = finder(...query);
        let length = 0;
        ms = Math.min(
          ms,
          ...(await bestMs(1, [
            () => {
              length = search();
            },
          ])),
        );
        lengths[index] ??= length;
        if (length !== lengths[index])
          throw new Error(`${contender.name} found ${length} moves, not ${lengths[index]}`);
      }
      contender.queryMs += ms / (FIELDS * queries.length);
    }
  }
}

const unitMs = contenders[0].queryMs;
console.log(
  `time of a query / our A* (${unitMs.toFixed(2)} ms), on ${SIDE}×${SIDE} fields, all routes of equal length`,
);
for (const { name, queryMs, aim } of contenders.slice(1)) printFigure(name, queryMs / unitMs, aim);
console.log('time of the set-up for a field / a query of our A*');
for (const { name, buildMs } of contenders) printFigure(name, buildMs / unitMs);

console.log(`bytes per cell to solve ${LARGEST_SIDE}×${LARGEST_SIDE}, the maze included`);
const maze = generateMaze({ kind: 'tiles', width: LARGEST_SIDE, height: LARGEST_SIDE, seed: 1 });
for (const algorithm of SOLVE_ALGORITHMS) {
  const bytes = maze.walls.openings.length + peakBytes(() => solveMaze(maze, algorithm));
  printFigure(algorithm, bytes / maze.walls.cellCount, 'aim: at most 32');
}
