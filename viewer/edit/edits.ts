import { EAST, type Heading, NORTH, RIGHT, turned } from '../../firmware-logic/maze/compass.ts';
import { centreGoal, type Point } from '../../firmware-logic/maze/course.ts';
import { ABSENT, WallMap, type WallState } from '../../firmware-logic/maze/wall-map.ts';
import { CORNER_START, type Maze, withGoal } from '../../mazes/maze.ts';
import { clamp, type Spot } from '../canvas/viewport.ts';

// An edit gives a new maze, or the same one if it changes nothing.

export type Wall = readonly [cell: number, heading: Heading];

const MAX_GOAL_SIDE = 128;
/** A drag takes the walls that it passes this near the middle of, and so not those that it passes at a post. */
const REACH = 0.27;
const SAMPLES_PER_CELL = 8;

export function cellAt(walls: WallMap, { x, y }: Spot): Point {
  return [clamp(Math.floor(x), 0, walls.width - 1), clamp(Math.floor(y), 0, walls.height - 1)];
}

/** The inner wall whose middle is nearest, if it is within reach. */
export function wallNear(walls: WallMap, { x, y }: Spot, reach = 1): Wall | undefined {
  const toUpright = Math.hypot(x - Math.round(x), y - Math.floor(y) - 0.5);
  const toLevel = Math.hypot(x - Math.floor(x) - 0.5, y - Math.round(y));
  const [cellX, cellY, heading]: [number, number, Heading] =
    toUpright < toLevel
      ? [Math.round(x) - 1, Math.floor(y), EAST]
      : [Math.floor(x), Math.round(y) - 1, NORTH];
  if (Math.min(toUpright, toLevel) > reach || !walls.contains(cellX, cellY)) return undefined;
  const cell = walls.cellAt(cellX, cellY);
  return walls.isBoundary(cell, heading) ? undefined : [cell, heading];
}

/** Those that a drag runs along or cuts through. */
export function wallsPassed(walls: WallMap, from: Spot, to: Spot): Wall[] {
  const samples = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * SAMPLES_PER_CELL);
  return Array.from({ length: samples }, (_, index) => {
    const share = (index + 1) / samples;
    return wallNear(
      walls,
      { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) },
      REACH,
    );
  }).filter((wall) => wall !== undefined);
}

export function withWalls(maze: Maze, chosen: readonly Wall[], state: WallState): Maze {
  const { walls: old } = maze;
  if (chosen.every((wall) => old.isBoundary(...wall) || old.wall(...wall) === state)) return maze;
  const walls = new WallMap(old.width, old.height, old.openings.slice());
  for (const wall of chosen) walls.setWall(...wall, state);
  return { ...maze, walls };
}

export function withEveryWall(maze: Maze, state: WallState): Maze {
  return { ...maze, walls: new WallMap(maze.walls.width, maze.walls.height, state) };
}

/** Placing the start where it already is turns it. */
export function withStart(maze: Maze, [x, y]: Point): Maze {
  const { start } = maze;
  const heading = x === start.x && y === start.y ? turned(start.heading, RIGHT) : start.heading;
  return { ...maze, start: { x, y, heading } };
}

export function withGoalBetween(maze: Maze, [x1, y1]: Point, [x2, y2]: Point): Maze {
  const span = (from: number, to: number): number[] =>
    Array.from(
      { length: Math.min(MAX_GOAL_SIDE, Math.abs(to - from) + 1) },
      (_, index) => from + Math.sign(to - from) * index,
    );
  return withGoal(
    maze,
    span(y1, y2).flatMap((y) => span(x1, x2).map((x): Point => [x, y])),
  );
}

/** Keeps the south-west corner. A start or goal that no longer fits goes to its usual place. */
export function resized(maze: Maze, width: number, height: number): Maze {
  const { walls: old, start, goal, goalIsDefault } = maze;
  if (width === old.width && height === old.height) return maze;
  const walls = new WallMap(width, height, ABSENT);
  for (let y = 0; y < Math.min(height, old.height); y++) {
    for (let x = 0; x < Math.min(width, old.width); x++) {
      const [from, to] = [old.cellAt(x, y), walls.cellAt(x, y)];
      if (y + 1 < old.height) walls.setWall(to, NORTH, old.wall(from, NORTH));
      if (x + 1 < old.width) walls.setWall(to, EAST, old.wall(from, EAST));
    }
  }
  const keepsGoal = !goalIsDefault && goal.every(([x, y]) => walls.contains(x, y));
  return {
    ...maze,
    walls,
    start: walls.contains(start.x, start.y) ? start : CORNER_START,
    goal: keepsGoal ? goal : centreGoal(width, height),
  };
}
