import { CellSet } from '../../firmware-logic/maze/cell-set.ts';
import { EAST, LEFT, NORTH, RIGHT, SOUTH, WEST } from '../../firmware-logic/maze/compass.ts';
import type { WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { goalRectangle, type Maze } from '../maze.ts';
import { countSides, openSides, sidesWhere } from '../sides.ts';
import { solveMaze } from '../solve.ts';
import { wallFollowerArrives } from './trial-mice.ts';

export const CLASSIC_SIDE = 16;
export const MAX_HALF_SIZE_SIDE = 32;

/** Each rule says how a maze breaks it, or returns false. */
const RULES = {
  size: ({ walls }) =>
    Math.max(walls.width, walls.height) > MAX_HALF_SIZE_SIDE &&
    `the maze is larger than ${MAX_HALF_SIZE_SIDE}×${MAX_HALF_SIZE_SIDE}`,
  'start-corner': ({ walls, start }) =>
    ((start.x > 0 && start.x < walls.width - 1) || (start.y > 0 && start.y < walls.height - 1)) &&
    `the start ${start.x},${start.y} is not in a corner`,
  'start-walls': ({ walls, start }) =>
    openSides(walls, walls.cellAt(start.x, start.y)) !== 1 << NORTH &&
    'the start cell should have three walls and open to the north',
  'goal-shape': goalShape,
  'goal-reachable': (maze) =>
    solveMaze(maze, 'astar').length === null &&
    (maze.goalIsDefault
      ? 'no goal is marked, and the centre is walled off. Name the goal with --goal X,Y'
      : 'the goal is walled off'),
  'goal-entrance': goalEntrances,
  'bare-posts': barePosts,
  'wall-follower': wallFollowers,
  'unknown-walls': ({ walls }) =>
    walls.openings.some((_, cell) => walls.hasUnknownWall(cell)) && 'some walls are unknown',
} satisfies Record<string, (maze: Maze, goal: CellSet) => string | false>;

export type RuleName = keyof typeof RULES;

export interface BrokenRule {
  readonly rule: RuleName;
  readonly message: string;
}

/** The contest rules that a maze breaks. A 16×16 maze is held to the classic rules, any other to the half-size ones. */
export function brokenRules(maze: Maze): BrokenRule[] {
  const goal = new CellSet(maze.walls, maze.goal);
  return (Object.keys(RULES) as RuleName[]).flatMap((rule) => {
    const message = RULES[rule](maze, goal);
    return message ? [{ rule, message }] : [];
  });
}

/** Whether no wall touches the post at the north-east corner of a cell. */
export function isBarePost(walls: WallMap, cell: number): boolean {
  const isOpen = (at: number, sides: number): boolean => (openSides(walls, at) & sides) === sides;
  return (
    isOpen(cell, (1 << NORTH) | (1 << EAST)) && isOpen(cell + walls.width + 1, (1 << SOUTH) | (1 << WEST))
  );
}

/** Whether all four cells round the post at the north-east corner of a cell belong to the area. */
export function isPostInside({ width }: WallMap, area: CellSet, cell: number): boolean {
  return [0, 1, width, width + 1].every((offset) => area.has(cell + offset));
}

function goalShape(maze: Maze): string | false {
  const rectangle = goalRectangle(maze);
  if (!rectangle) return 'the goal is not a rectangle';
  const { walls } = maze;
  const { across, up } = rectangle;
  const isClassic = walls.width === CLASSIC_SIDE && walls.height === CLASSIC_SIDE;
  return isClassic && (across !== 2 || up !== 2) && `the goal is ${across}×${up}, and a classic goal is 2×2`;
}

function goalEntrances({ walls }: Maze, goal: CellSet): string | false {
  let entrances = 0;
  for (const cell of goal.cells) {
    entrances += countSides(openSides(walls, cell) & sidesWhere(walls, cell, (next) => !goal.has(next)));
  }
  return entrances > 1 && `the goal has ${entrances} entrances, and IEEE rules allow one`;
}

function barePosts({ walls }: Maze, goal: CellSet): string | false {
  let [count, first] = [0, 0];
  for (let cell = 0; cell < walls.cellCount; cell++) {
    if (!isBarePost(walls, cell) || isPostInside(walls, goal, cell)) continue;
    if (count++ === 0) first = cell;
  }
  const posts =
    count === 1
      ? '1 post outside the goal has no wall:'
      : `${count} posts outside the goal have no wall, the first`;
  return count > 0 && `${posts} north-east of cell ${walls.xOf(first)},${walls.yOf(first)}`;
}

function wallFollowers(maze: Maze): string | false {
  const hands = [
    wallFollowerArrives(maze, LEFT) && 'left',
    wallFollowerArrives(maze, RIGHT) && 'right',
  ].filter(Boolean);
  return (
    hands.length > 0 && `following the ${hands.join(' or ')} wall finds the goal, which IEEE rules forbid`
  );
}
