import { CellSet } from '../maze/cell-set.ts';
import type { Heading } from '../maze/compass.ts';
import type { Course } from '../maze/course.ts';
import { ABSENT, type Assumption, PRESENT, UNKNOWN_IS_WALL, WallMap } from '../maze/wall-map.ts';
import type { MotionTimes } from '../motion-times.ts';
import { Flood, NOWHERE } from '../search/flood.ts';
import type { Route } from './route.ts';
import { RunPlanner } from './run-planner.ts';

/** What makes a route the best: the fewest cells, or the least time. */
export type Objective = 'cells' | 'time';

/** Plans the best speed run for an objective, on any map of the course. */
export class SpeedRun {
  readonly route: Route;
  private readonly course: Course;
  private readonly objective: Objective;
  private readonly walls: WallMap;
  private readonly goal: CellSet;
  private readonly planner: RunPlanner;
  private readonly corridor: WallMap;
  private readonly flood: Flood;

  constructor(course: Course, objective: Objective, times: MotionTimes) {
    this.course = course;
    this.objective = objective;
    this.walls = new WallMap(course.width, course.height);
    this.corridor = new WallMap(course.width, course.height);
    this.goal = new CellSet(this.walls, course.goal);
    this.flood = new Flood(this.walls);
    this.planner = new RunPlanner(objective === 'time' ? this.walls : this.corridor, course, times);
    this.route = this.planner.route;
  }

  /** Fills `route` and returns its time in ms, or `UNREACHED`. */
  plan(map: WallMap, assumption: Assumption): number {
    this.walls.openings.set(map.openings);
    if (this.objective === 'time') return this.planner.plan(assumption);
    this.openShortestCorridor(assumption);
    return this.planner.plan(UNKNOWN_IS_WALL);
  }

  /** The best route's cost by the objective: its moves or its time. It spoils `route`. */
  cost(map: WallMap, assumption: Assumption): number {
    if (this.objective === 'time') return this.plan(map, assumption);
    this.walls.openings.set(map.openings);
    this.flood.fill(this.goal, assumption);
    return this.flood.distances[map.cellAt(this.course.start.x, this.course.start.y)];
  }

  /** Leaves the planner one way only, so that it merely turns a shortest route into motions. */
  private openShortestCorridor(assumption: Assumption): void {
    const start = this.course.start;
    this.flood.fill(this.goal, assumption);
    this.corridor.fill(PRESENT);
    let cell = this.walls.cellAt(start.x, start.y);
    let heading = this.flood.downhill(cell, start.heading);
    for (; heading !== NOWHERE; heading = this.flood.downhill(cell, heading as Heading)) {
      this.corridor.setWall(cell, heading, ABSENT);
      cell = this.walls.neighbour(cell, heading);
    }
  }
}
