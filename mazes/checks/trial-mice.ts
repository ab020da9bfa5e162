import { CellSet } from '../../firmware-logic/maze/cell-set.ts';
import { type Heading, type LEFT, type RIGHT, type Turn, turned } from '../../firmware-logic/maze/compass.ts';
import { PRESENT, UNKNOWN_IS_OPEN, UNKNOWN_IS_WALL, WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { Flood, NOWHERE } from '../../firmware-logic/search/flood.ts';
import type { Maze } from '../maze.ts';
import { HEADINGS, openSides } from '../sides.ts';

// Two textbook mice, as yardsticks for a maze. They read the true walls directly, because designing one contest maze
// takes thousands of trials.

/** The moves that a plain flood-fill mouse takes to find the goal, or null if it is walled off. */
export function floodFillMoves({ walls, start, goal }: Maze): number | null {
  const seen = new WallMap(walls.width, walls.height);
  const targets = new CellSet(seen, goal);
  const flood = new Flood(seen);
  flood.fill(targets, UNKNOWN_IS_OPEN);
  // A new wall changes no distance unless it takes the last way downhill from a cell beside it.
  const isStranded = (at: number): boolean =>
    !targets.has(at) && flood.downhill(at, start.heading) === NOWHERE;
  let cell = walls.cellAt(start.x, start.y);
  let facing = start.heading;
  // Between discoveries the mouse only goes downhill, and there is an end to the walls it can discover.
  for (let moves = 0; ; moves++) {
    if (targets.has(cell)) return moves;
    const discovered = seen.openings[cell] & ~openSides(walls, cell);
    let isStale = false;
    for (const side of HEADINGS) {
      if (((discovered >> side) & 1) === 0) continue;
      seen.setWall(cell, side, PRESENT);
      isStale ||= isStranded(cell) || isStranded(seen.neighbour(cell, side));
    }
    if (isStale) flood.fill(targets, UNKNOWN_IS_OPEN);
    const heading = flood.downhill(cell, facing);
    if (heading === NOWHERE) return null;
    facing = heading;
    cell = walls.neighbour(cell, heading);
  }
}

/** Whether a mouse that keeps one hand on the wall gets to the goal. */
export function wallFollowerArrives({ walls, start, goal }: Maze, hand: typeof LEFT | typeof RIGHT): boolean {
  const targets = new CellSet(walls, goal);
  const first = walls.cellAt(start.x, start.y);
  if (openSides(walls, first) === 0) return targets.has(first);
  let cell = first;
  let facing: Heading = start.heading;
  let firstMove: Heading | undefined;
  // Each move has exactly one move before it, so a follower that circles comes back to its very first.
  while (!targets.has(cell)) {
    facing = turned(facing, hand);
    while (!walls.canPass(cell, facing, UNKNOWN_IS_WALL)) facing = turned(facing, (4 - hand) as Turn);
    if (cell === first && facing === firstMove) return false;
    firstMove ??= facing;
    cell = walls.neighbour(cell, facing);
  }
  return true;
}
