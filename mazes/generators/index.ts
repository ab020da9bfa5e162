import { InputError } from '../../firmware-logic/input-error.ts';
import { centreGoal, type Point } from '../../firmware-logic/maze/course.ts';
import {
  ABSENT,
  MAX_MAZE_SIDE,
  PRESENT,
  WallMap,
  type WallState,
} from '../../firmware-logic/maze/wall-map.ts';
import { CORNER_START, type Maze } from '../maze.ts';
import { Random } from '../random.ts';
import { Carver, type GenerationListener } from './carver.ts';
import { CONTEST_SIDES, designContest } from './contest.ts';
import { carveFrontier, FRONTIER_ORDERS, type FrontierOrder } from './frontier.ts';
import { removeDeadEnds, removeWalls } from './loops.ts';
import { placeObstacles } from './obstacles.ts';
import { Tiling } from './tiles.ts';
import { carveWalk } from './walk.ts';

export { FRONTIER_ORDERS, type FrontierOrder, type GenerationListener };

export const GENERATOR_KINDS = ['frontier', 'walk', 'tiles', 'obstacles', 'contest'] as const;
export type GeneratorKind = (typeof GENERATOR_KINDS)[number];

export const MAX_CELLS = MAX_MAZE_SIDE ** 2;
export const MAX_BLOCKED_PERCENT = 60;
const DEFAULT_BLOCKED_PERCENT = 25;

/** The same recipe gives the same maze on every machine. */
export interface MazeRecipe {
  readonly kind: GeneratorKind;
  readonly width: number;
  readonly height: number;
  /** From 0 to 2³² − 1. */
  readonly seed: number;
  /** For `frontier`: which queued cell is taken next. The default is `random`. */
  readonly order?: FrontierOrder;
  /** For `walk` and `tiles`: the moves after which a walk ends. By default it goes on until stuck. */
  readonly walkLength?: number;
  /** For `obstacles`: how much of the field is blocked. The default is 25. */
  readonly blockedPercent?: number;
  readonly removeWallsPercent?: number;
  readonly removeDeadEnds?: number;
}

/** The state of every inner wall before a generator's first step. */
export function initialWallState(kind: GeneratorKind): WallState {
  return kind === 'obstacles' ? ABSENT : PRESENT;
}

/** The shortest and the longest side that a generator takes. */
export function sideRange(kind: GeneratorKind): readonly [min: number, max: number] {
  return kind === 'contest' ? CONTEST_SIDES : [2, MAX_MAZE_SIDE];
}

export function generateMaze(recipe: MazeRecipe, listener?: GenerationListener): Maze {
  requireRecipe(recipe);
  const carver = new Carver(
    new WallMap(recipe.width, recipe.height, initialWallState(recipe.kind)),
    listener,
  );
  if (recipe.kind === 'tiles') {
    const tiling = new Tiling(carver, recipe.seed, recipe.walkLength);
    for (let row = 0; row < tiling.rowCount; row++) tiling.carveRow(row);
  }
  return completeMaze(carver, recipe);
}

/** All the work that runs on one thread, which is everything but the rows of tiles. */
export function completeMaze(carver: Carver, recipe: MazeRecipe): Maze {
  const { kind, width, height } = recipe;
  const random = new Random(recipe.seed);
  let goal: Point[] = kind === 'obstacles' ? [[width - 1, height - 1]] : centreGoal(width, height);
  if (kind === 'frontier') carveFrontier(carver, random, recipe.order ?? 'random');
  if (kind === 'walk') carveWalk(carver, random, recipe.walkLength);
  if (kind === 'tiles') new Tiling(carver, recipe.seed, recipe.walkLength).join(random);
  if (kind === 'obstacles') placeObstacles(carver, random, recipe.blockedPercent ?? DEFAULT_BLOCKED_PERCENT);
  if (kind === 'contest') goal = designContest(carver, random);
  if (recipe.removeWallsPercent) removeWalls(carver, random, recipe.removeWallsPercent);
  if (recipe.removeDeadEnds) {
    removeDeadEnds(
      carver,
      random,
      recipe.removeDeadEnds,
      carver.walls.cellAt(CORNER_START.x, CORNER_START.y),
    );
  }
  return { walls: carver.walls, start: CORNER_START, goal };
}

export function requireRecipe(recipe: MazeRecipe): void {
  const { kind, width, height, order = 'random' } = recipe;
  if (!GENERATOR_KINDS.includes(kind))
    throw new InputError(`the generators are ${GENERATOR_KINDS.join(', ')}`);
  if (!FRONTIER_ORDERS.includes(order)) throw new InputError(`the orders are ${FRONTIER_ORDERS.join(', ')}`);
  const [min, max] = sideRange(kind);
  if (![width, height].every((side) => Number.isInteger(side) && side >= min && side <= max)) {
    throw new InputError(
      `${width}×${height} is out of range: each side of a ${kind} maze takes ${min} to ${max} cells`,
    );
  }
  requireWithin('seed', recipe.seed, 0, 2 ** 32 - 1);
  requireWithin('walkLength', recipe.walkLength ?? MAX_CELLS, 1, MAX_CELLS);
  requireWithin('blockedPercent', recipe.blockedPercent ?? 0, 0, MAX_BLOCKED_PERCENT);
  requireWithin('removeWallsPercent', recipe.removeWallsPercent ?? 0, 0, 100);
  requireWithin('removeDeadEnds', recipe.removeDeadEnds ?? 0, 0, MAX_CELLS);
}

function requireWithin(name: string, value: number, min: number, max: number): void {
  if (!(value >= min && value <= max))
    throw new InputError(`${name} is ${value}, but takes ${min} to ${max}`);
}
