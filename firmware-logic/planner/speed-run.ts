import type { Integers } from '../integers.ts';
import type { Course } from '../maze/course.ts';
import { type Assumption, UNKNOWN_IS_WALL, type WallMap } from '../maze/wall-map.ts';
import type { MotionTimes } from '../motion-times.ts';
import { UNREACHED } from '../search/flood.ts';
import type { Route } from './route.ts';
import { RunPlanner } from './run-planner.ts';
import { ShortestWay } from './shortest-way.ts';

/** What makes a route the best: the fewest cells, or the least time. */
export type Objective = 'cells' | 'time';

/** Plans the best speed run for an objective, on any map of the course. */
export class SpeedRun<Cells extends Integers = Int32Array> {
  readonly route: Route<Cells>;
  private readonly planner: RunPlanner<Cells>;
  private readonly shortestWay: ShortestWay | undefined;

  constructor(
    course: Course,
    objective: Objective,
    times: MotionTimes,
    planner = new RunPlanner<Cells>(course, times),
  ) {
    this.planner = planner;
    this.route = planner.route;
    this.shortestWay = objective === 'time' ? undefined : new ShortestWay(course, planner.memory);
  }

  /** Fills `route` and returns its time in ms, or `UNREACHED`. */
  plan(map: WallMap, assumption: Assumption): number {
    if (this.shortestWay === undefined) return this.planner.plan(map, assumption);
    // With only one way left to it, the planner merely turns that way into motions.
    return this.planner.plan(this.shortestWay.corridor(map, assumption), UNKNOWN_IS_WALL);
  }

  /**
   * The best route's cost by the objective: its moves or its time. It spoils `route`. If no route costs less than
   * `bound`, the answer is `UNREACHED`, and comes sooner.
   */
  cost(map: WallMap, assumption: Assumption, bound: number = UNREACHED): number {
    if (this.shortestWay === undefined) return this.planner.plan(map, assumption, bound);
    const moves = this.shortestWay.moves(map, assumption);
    return moves < bound ? moves : UNREACHED;
  }
}
