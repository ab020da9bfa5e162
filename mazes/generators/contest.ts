import { EAST, type Heading, NORTH } from '../../firmware-logic/maze/compass.ts';
import type { Point } from '../../firmware-logic/maze/course.ts';
import { ABSENT, PRESENT, WallMap, type WallState } from '../../firmware-logic/maze/wall-map.ts';
import { isBarePost, MAX_HALF_SIZE_SIDE } from '../checks/rules.ts';
import { CORNER_START } from '../maze.ts';
import type { Random } from '../random.ts';
import type { Carver } from './carver.ts';
import { draftContest } from './contest-draft.ts';
import { ContestJudge, ILLEGAL, randomAims } from './contest-judge.ts';

/** Below 5 cells there is no room for a corridor round the goal, without which a wall follower finds it. */
export const CONTEST_SIDES = [5, MAX_HALF_SIZE_SIDE] as const;

const CELLS_PER_LOOP = 18;
const TRIALS_PER_CELL = 80;

type Wall = readonly [cell: number, heading: Heading];

/**
 * Drafts a legal maze, and then removes or moves one wall at a time, keeping each change that leaves the maze legal and
 * no further from the judge's aims. A small maze may run out of trials short of them. Returns the goal.
 */
export function designContest(carver: Carver, random: Random): Point[] {
  const aims = randomAims(carver.walls, random);
  const { goal, fixedCells } = draftContest(carver, aims, random);
  const { width, height, cellCount, openings } = carver.walls;
  // Trials happen on a copy, so that a listener hears only of the changes that stay.
  const trial = new WallMap(width, height, openings.slice());
  const judge = new ContestJudge({ walls: trial, start: CORNER_START, goal }, aims);
  const isMovable = ([cell, heading]: Wall, state: WallState): boolean =>
    trial.wall(cell, heading) === state &&
    !trial.isBoundary(cell, heading) &&
    !fixedCells.has(cell) &&
    !fixedCells.has(trial.neighbour(cell, heading));

  let shortfall = judge.shortfall(ILLEGAL);
  let route = judge.route;
  let loopsToAdd = Math.floor(cellCount / CELLS_PER_LOOP);
  for (let trials = 0; trials < TRIALS_PER_CELL * cellCount && shortfall + loopsToAdd > 0; trials++) {
    const near = random.chance(0.5) ? route[random.below(route.length)] : random.below(cellCount);
    const opened = wallNear(trial, near, random);
    const closed = loopsToAdd > 0 && random.chance(0.5) ? undefined : wallNear(trial, near, random);
    if (!isMovable(opened, PRESENT) || (closed && !isMovable(closed, ABSENT))) continue;
    trial.setWall(...opened, ABSENT);
    if (closed) trial.setWall(...closed, PRESENT);
    const result = baresPost(trial, opened) ? ILLEGAL : judge.shortfall(shortfall);
    if (result > shortfall) {
      trial.openings.set(openings);
      continue;
    }
    shortfall = result;
    route = judge.route;
    carver.open(...opened);
    if (closed) carver.close(...closed);
    else loopsToAdd--;
  }
  return goal;
}

/** The north or east wall of the cell or of one of the eight round it. */
function wallNear(walls: WallMap, cell: number, random: Random): Wall {
  const nudge = (value: number, count: number): number =>
    Math.max(0, Math.min(count - 1, value + random.below(3) - 1));
  const near = walls.cellAt(nudge(walls.xOf(cell), walls.width), nudge(walls.yOf(cell), walls.height));
  return [near, random.chance(0.5) ? NORTH : EAST];
}

function baresPost(walls: WallMap, [cell, heading]: Wall): boolean {
  const behind = cell - (heading === NORTH ? 1 : walls.width);
  return isBarePost(walls, cell) || (behind >= 0 && isBarePost(walls, behind));
}
