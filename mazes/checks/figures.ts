import { UNKNOWN_IS_WALL } from '../../firmware-logic/maze/wall-map.ts';
import { Flood, UNREACHED } from '../../firmware-logic/search/flood.ts';
import type { Maze } from '../maze.ts';
import { countSides, isDeadEnd, openSides } from '../sides.ts';
import { shortestRoute } from '../solve.ts';
import { floodFillMoves } from './trial-mice.ts';

/** A flood-fill mouse floods once a move, so its trial takes time with the square of the cells. */
const MAX_TRIAL_CELLS = 128 * 128;

export interface RouteShape {
  readonly turns: number;
  /** In moves. */
  readonly longestStraight: number;
  /** The moves of the longest staircase, which a mouse can cut diagonally, or 0 if there is none. */
  readonly longestDiagonal: number;
}

export interface MazeFigures extends RouteShape {
  readonly width: number;
  readonly height: number;
  /** The moves of the shortest route, whose shape the other figures give, or null when the goal is walled off. */
  readonly length: number | null;
  /** Cells with three walls, among those that the mouse can reach. */
  readonly deadEnds: number;
  /** How many walls could be added without cutting a cell off. An open 2×2 goal is one loop. */
  readonly loops: number;
  readonly unreachableCells: number;
  /** The moves that plain flood fill takes to find the goal. It is null without a route, and above 128×128 cells. */
  readonly difficulty: number | null;
}

export function measureMaze(maze: Maze): MazeFigures {
  const { walls, start } = maze;
  const route = shortestRoute(maze);
  const length = route.length > 0 ? route.length - 1 : null;
  const flood = new Flood(walls);
  flood.fillFrom(walls.cellAt(start.x, start.y), UNKNOWN_IS_WALL);
  let [reached, deadEnds, passageEnds] = [0, 0, 0];
  for (let cell = 0; cell < walls.cellCount; cell++) {
    if (flood.distances[cell] === UNREACHED) continue;
    reached++;
    if (isDeadEnd(walls, cell)) deadEnds++;
    passageEnds += countSides(openSides(walls, cell));
  }
  return {
    width: walls.width,
    height: walls.height,
    length,
    ...shapeOf(route),
    deadEnds,
    loops: passageEnds / 2 - (reached - 1),
    unreachableCells: walls.cellCount - reached,
    difficulty: length !== null && walls.cellCount <= MAX_TRIAL_CELLS ? floodFillMoves(maze) : null,
  };
}

/** A single corner is not yet a staircase. */
const MIN_STAIRCASE_MOVES = 3;

export function shapeOf(route: ArrayLike<number>): RouteShape {
  let [turns, straight, staircase, longestStraight, longestDiagonal] = [0, 0, 0, 0, 0];
  let [last, beforeLast] = [0, 0];
  for (let index = 1; index < route.length; index++) {
    const step = route[index] - route[index - 1];
    const isTurn = last !== 0 && step !== last;
    if (isTurn) turns++;
    straight = isTurn ? 1 : straight + 1;
    if (!isTurn) staircase = 1;
    else staircase = step === beforeLast ? staircase + 1 : 2;
    longestStraight = Math.max(longestStraight, straight);
    if (staircase >= MIN_STAIRCASE_MOVES) longestDiagonal = Math.max(longestDiagonal, staircase);
    beforeLast = last;
    last = step;
  }
  return { turns, longestStraight, longestDiagonal };
}
