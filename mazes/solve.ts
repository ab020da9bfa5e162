import { AStar } from '../firmware-logic/a-star.ts';
import { CellSet } from '../firmware-logic/cell-set.ts';
import type { Heading } from '../firmware-logic/compass.ts';
import type { Point } from '../firmware-logic/course.ts';
import { Dijkstra } from '../firmware-logic/dijkstra.ts';
import { Flood, UNREACHED } from '../firmware-logic/flood.ts';
import { UNKNOWN_IS_WALL, type WallMap } from '../firmware-logic/wall-map.ts';
import type { Maze } from './maze.ts';

export const SOLVE_ALGORITHMS = ['flood', 'dijkstra', 'astar'] as const;
export type SolveAlgorithm = (typeof SOLVE_ALGORITHMS)[number];

/** Cells are numbers, `y * width + x`, because a large maze has millions of them. */
export interface Solution {
  /** In moves, or null when the goal is walled off. */
  readonly length: number | null;
  /** From the start to the goal. It is empty when the goal is walled off. */
  readonly route: Int32Array;
  /** The cells expanded, in order. At any point, the frontier is their open neighbours that are yet to come. */
  readonly expanded: Int32Array;
}

/** Finds a shortest route through a known maze with the code that the mouse uses. Unknown walls count as present. */
export function solveMaze({ walls, start, goal }: Maze, algorithm: SolveAlgorithm = 'flood'): Solution {
  const from = walls.cellAt(start.x, start.y);
  const targets = new CellSet(walls, goal);
  if (algorithm === 'flood') return solveByFlood(walls, from, start.heading, targets);
  const solver = algorithm === 'astar' ? new AStar(walls) : new Dijkstra(walls);
  const moves = solver.search(from, targets, UNKNOWN_IS_WALL);
  const length = moves === UNREACHED ? null : moves;
  const route = solver.route.subarray(0, length === null ? 0 : length + 1);
  return { length, route, expanded: solver.order.subarray(0, solver.expandedCount) };
}

export function pointsOf(walls: WallMap, cells: Int32Array): Point[] {
  return Array.from(cells, (cell) => [walls.xOf(cell), walls.yOf(cell)]);
}

function solveByFlood(walls: WallMap, from: number, facing: Heading, targets: CellSet): Solution {
  const flood = new Flood(walls);
  flood.fill(targets, UNKNOWN_IS_WALL);
  const expanded = flood.order.subarray(0, flood.reachedCount);
  const length = flood.distances[from];
  if (length === UNREACHED) return { length: null, route: new Int32Array(0), expanded };
  const route = new Int32Array(length + 1);
  route[0] = from;
  for (let move = 0, heading = facing; move < length; move++) {
    heading = flood.downhill(route[move], heading) as Heading;
    route[move + 1] = walls.neighbour(route[move], heading);
  }
  return { length, route, expanded };
}
