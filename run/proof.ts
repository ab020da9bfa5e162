import type { Course, Point } from '../firmware-logic/maze/course.ts';
import { ABSENT, PRESENT, UNKNOWN_IS_WALL, WallMap } from '../firmware-logic/maze/wall-map.ts';
import type { MotionTimes } from '../firmware-logic/motion-times.ts';
import { type Objective, SpeedRun } from '../firmware-logic/planner/speed-run.ts';
import { shortestRoute } from '../mazes/solve.ts';

/** A mouse proves its route on its own map, which a wrong reading spoils. This tells whether the true maze agrees. */
export function isBestRoute(
  cells: readonly Point[],
  truth: WallMap,
  course: Course,
  objective: Objective,
  times: () => MotionTimes,
): boolean {
  const corridor = new WallMap(truth.width, truth.height, PRESENT);
  for (let index = 1; index < cells.length; index++) {
    const from = truth.cellAt(...cells[index - 1]);
    const heading = truth.headingTo(from, truth.cellAt(...cells[index]));
    if (!truth.canPass(from, heading, UNKNOWN_IS_WALL)) return false;
    corridor.setWall(from, heading, ABSENT);
  }
  if (objective === 'cells') return hasShortestRoute(corridor, truth, course);
  const speedRun = new SpeedRun(course, objective, times());
  return speedRun.cost(corridor, UNKNOWN_IS_WALL) === speedRun.cost(truth, UNKNOWN_IS_WALL);
}

/** The compact mouse proves less: that it knows a shortest route. It may race a longer one with fewer turns. */
export function hasShortestRoute(seen: WallMap, truth: WallMap, { start, goal }: Course): boolean {
  const cellsIn = (walls: WallMap): number => shortestRoute({ walls, start, goal }).length;
  return cellsIn(seen) === cellsIn(truth);
}
