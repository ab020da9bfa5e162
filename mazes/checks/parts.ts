import { CellSet } from '../../firmware-logic/maze/cell-set.ts';
import { EAST, NORTH } from '../../firmware-logic/maze/compass.ts';
import { PRESENT } from '../../firmware-logic/maze/wall-map.ts';
import type { Maze } from '../maze.ts';
import { isBarePost, isPostInside } from './rules.ts';

/** What it takes to build a maze. */
export interface Parts {
  /** The boundary's included. An unknown wall is not counted. */
  readonly walls: number;
  readonly posts: number;
}

/** The posts that a builder leaves out, each by the cell south-west of it: those inside the goal that no wall touches. */
export function omittedPosts({ walls, goal }: Maze): Set<number> {
  const cells = new CellSet(walls, goal);
  return new Set(cells.cells.filter((cell) => isBarePost(walls, cell) && isPostInside(walls, cells, cell)));
}

export function countParts(maze: Maze): Parts {
  const { width, height, cellCount } = maze.walls;
  // Each cell counts its north and its east wall, which leaves the south and the west boundary.
  let walls = width + height;
  for (let cell = 0; cell < cellCount; cell++) {
    if (maze.walls.wall(cell, NORTH) === PRESENT) walls++;
    if (maze.walls.wall(cell, EAST) === PRESENT) walls++;
  }
  return { walls, posts: (width + 1) * (height + 1) - omittedPosts(maze).size };
}
