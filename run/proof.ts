import type { Course, Point } from '../firmware-logic/maze/course.ts';
import { ABSENT, PRESENT, UNKNOWN_IS_WALL, WallMap } from '../firmware-logic/maze/wall-map.ts';
import type { MotionTimes } from '../firmware-logic/motion-times.ts';
import { type Objective, SpeedRun } from '../firmware-logic/planner/speed-run.ts';

/** A mouse proves its route on its own map, which a wrong reading spoils. This tells whether the true maze agrees. */
export function isBestRoute(
  cells: readonly Point[],
  truth: WallMap,
  course: Course,
  objective: Objective,
  times: MotionTimes,
): boolean {
  const corridor = new WallMap(truth.width, truth.height, PRESENT);
  for (let index = 1; index < cells.length; index++) {
    const from = truth.cellAt(...cells[index - 1]);
    const heading = truth.headingTo(from, truth.cellAt(...cells[index]));
    if (!truth.canPass(from, heading, UNKNOWN_IS_WALL)) return false;
    corridor.setWall(from, heading, ABSENT);
  }
  const speedRun = new SpeedRun(course, objective, times);
  return speedRun.cost(corridor, UNKNOWN_IS_WALL) === speedRun.cost(truth, UNKNOWN_IS_WALL);
}

/** The compact mouse proves less: that it knows a shortest route. It may race a longer one with fewer turns. */
export function hasShortestRoute(seen: WallMap, truth: WallMap, course: Course, times: MotionTimes): boolean {
  const speedRun = new SpeedRun(course, 'cells', times);
  return speedRun.cost(seen, UNKNOWN_IS_WALL) === speedRun.cost(truth, UNKNOWN_IS_WALL);
}
