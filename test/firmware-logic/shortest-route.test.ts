import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CellSet } from '../../firmware-logic/maze/cell-set.ts';
import { NORTH } from '../../firmware-logic/maze/compass.ts';
import {
  ABSENT,
  UNKNOWN,
  UNKNOWN_IS_OPEN,
  UNKNOWN_IS_WALL,
  WallMap,
} from '../../firmware-logic/maze/wall-map.ts';
import { AStar } from '../../firmware-logic/search/a-star.ts';
import { Dijkstra } from '../../firmware-logic/search/dijkstra.ts';
import { Flood, NOWHERE, plainFlood, UNREACHED } from '../../firmware-logic/search/flood.ts';
import { anyMaze, naiveDistances } from '../mazes/support.ts';

const assumptions = fc.constantFrom([UNKNOWN_IS_WALL, [ABSENT]], [UNKNOWN_IS_OPEN, [ABSENT, UNKNOWN]]);

test('flood fill gives every cell the distance of the naive reference', () => {
  fc.assert(
    fc.property(anyMaze(), assumptions, ({ walls, goal }, [assumption, passable]) => {
      const flood = new Flood(walls);
      flood.fill(new CellSet(walls, goal), assumption);
      const expected = naiveDistances(walls, goal, passable).map((distance) => Math.min(distance, UNREACHED));
      expect([...flood.distances]).toEqual(expected);
    }),
    { numRuns: 300 },
  );
});

test('the tuned flood agrees with the plain one', () => {
  fc.assert(
    fc.property(anyMaze(), assumptions, ({ walls, goal }, [assumption]) => {
      const targets = new CellSet(walls, goal);
      const tuned = new Flood(walls);
      tuned.fill(targets, assumption);
      const plain = new Int32Array(walls.cellCount).map((_, cell) => (targets.has(cell) ? 0 : UNREACHED));
      const queue = new Int32Array(walls.cellCount);
      queue.set(targets.cells);
      plainFlood(walls, assumption, plain, queue, targets.cells.length);
      expect(tuned.distances).toEqual(plain);
    }),
    { numRuns: 300 },
  );
});

test.each(Object.entries({ Dijkstra, AStar }))(
  '%s finds a real route of the reference length from every cell',
  (_, Search) => {
    fc.assert(
      fc.property(anyMaze(), assumptions, ({ walls, goal }, [assumption, passable]) => {
        const [solver, targets] = [new Search(walls), new CellSet(walls, goal)];
        return naiveDistances(walls, goal, passable).every((distance, from) => {
          const length = solver.search(from, targets, assumption);
          if (new Set(solver.order.subarray(0, solver.expandedCount)).size !== solver.expandedCount)
            return false;
          if (!Number.isFinite(distance)) return length === UNREACHED && solver.firstHeading === NOWHERE;
          const route = [...solver.route.subarray(0, length + 1)];
          const headings = route.slice(1).map((cell, move) => walls.headingTo(route[move], cell));
          return (
            length === distance &&
            route[0] === from &&
            targets.has(route[length]) &&
            solver.firstHeading === (headings[0] ?? NOWHERE) &&
            headings.every(
              (heading, move) =>
                walls.canPass(route[move], heading, assumption) &&
                walls.neighbour(route[move], heading) === route[move + 1],
            )
          );
        });
      }),
      { numRuns: 300 },
    );
  },
);

test('in an open field A* expands only its route, north first, while Dijkstra expands everything', () => {
  const field = new WallMap(3, 3, ABSENT);
  const [aStar, dijkstra] = [new AStar(field), new Dijkstra(field)];
  for (const solver of [aStar, dijkstra]) solver.search(0, new CellSet(field, [[2, 2]]), UNKNOWN_IS_WALL);
  expect([...aStar.order.subarray(0, aStar.expandedCount)]).toEqual([0, 3, 6, 7, 8]);
  expect(aStar.firstHeading).toBe(NORTH);
  expect(dijkstra.expandedCount).toBe(9);
});

test('a route of more than 65535 moves is counted exactly', () => {
  const snake = new WallMap(300, 301, ABSENT);
  for (let y = 0; y < snake.height; y++) {
    for (let x = 1; x < snake.width; x++) snake.setWall(snake.cellAt(y % 2 ? x : x - 1, y), NORTH, UNKNOWN);
  }
  const [end, flood] = [new CellSet(snake, [[299, 300]]), new Flood(snake)];
  flood.fill(end, UNKNOWN_IS_WALL);
  const lengths = [AStar, Dijkstra].map((Search) => new Search(snake).search(0, end, UNKNOWN_IS_WALL));
  expect([flood.distances[0], ...lengths]).toEqual([90_299, 90_299, 90_299]);
});
