import { CellSet } from '../maze/cell-set.ts';
import type { Heading } from '../maze/compass.ts';
import type { Course, Pose } from '../maze/course.ts';
import { ABSENT, type Assumption, PRESENT, WallMap } from '../maze/wall-map.ts';
import { Flood, NOWHERE } from '../search/flood.ts';
import type { PlannerMemory } from './run-planner.ts';

/** The way from the start to the goal through the fewest cells, on any map of the course. */
export class ShortestWay {
  private readonly start: Pose;
  private readonly walls: WallMap;
  private readonly onlyWay: WallMap;
  private readonly goal: CellSet;
  private readonly flood: Flood;

  constructor(course: Course, { distances, queue }: PlannerMemory) {
    this.start = course.start;
    this.walls = new WallMap(course.width, course.height);
    this.onlyWay = new WallMap(course.width, course.height);
    this.goal = new CellSet(this.walls, course.goal);
    this.flood = new Flood(this.walls, distances, queue);
  }

  /** Its length, or `UNREACHED`. */
  moves(map: WallMap, assumption: Assumption): number {
    this.walls.openings.set(map.openings);
    this.flood.fill(this.goal, assumption);
    return this.flood.distances[map.cellAt(this.start.x, this.start.y)];
  }

  /** A map in which only this way is open. */
  corridor(map: WallMap, assumption: Assumption): WallMap {
    this.moves(map, assumption);
    this.onlyWay.fill(PRESENT);
    let cell = map.cellAt(this.start.x, this.start.y);
    let heading = this.flood.downhill(cell, this.start.heading);
    for (; heading !== NOWHERE; heading = this.flood.downhill(cell, heading as Heading)) {
      this.onlyWay.setWall(cell, heading, ABSENT);
      cell = map.neighbour(cell, heading);
    }
    return this.onlyWay;
  }
}
