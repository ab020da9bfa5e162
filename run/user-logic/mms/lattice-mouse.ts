import {
  AHEAD,
  EAST,
  type Heading,
  LEFT,
  NORTH,
  RIGHT,
  SOUTH,
  turnBetween,
  turned,
  WEST,
} from '../../../firmware-logic/maze/compass.ts';
import type { Course } from '../../../firmware-logic/maze/course.ts';
import { ABSENT, PRESENT, UNKNOWN, UNKNOWN_IS_WALL, WallMap } from '../../../firmware-logic/maze/wall-map.ts';
import { BLOCKED, type Observation } from '../../../firmware-logic/observation.ts';
import { STEP_X, STEP_Y } from '../../../firmware-logic/planner/lattice.ts';
import { Flood, NOWHERE } from '../../../firmware-logic/search/flood.ts';
import type { Place } from '../../../hal/mms/score.ts';
import type { PilotCommand } from '../../pilot.ts';
import type { Trail } from './trail.ts';

/** Gives commands to the `Hal`, and is told what each found. */
export type Driving<Result> = Generator<PilotCommand, Result, Sighting>;

export interface Sighting {
  readonly observation: Observation;
  readonly clockMs: number;
}

/**
 * The mouse of mms, which moves on the half-cell lattice in eight directions, played by a `Hal` that moves from cell
 * to cell. A `Hal` has entered a cell as soon as it is on its edge, so each half step onto an edge is one move.
 */
export class LatticeMouse {
  readonly seen: WallMap;
  /** The body's cell. */
  cell: number;
  private heading: Heading;
  private x = 0;
  private y = 0;
  private direction = 0;
  private readonly course: Course;
  private readonly driven: WallMap;
  private readonly trail: Trail;
  private readonly sight: WallMap | undefined;

  /** `sight` is the true maze, for questions about walls that the sensors have not passed. */
  constructor(course: Course, trail: Trail, sight: WallMap | undefined) {
    this.course = course;
    this.trail = trail;
    this.sight = sight;
    this.seen = new WallMap(course.width, course.height);
    this.driven = new WallMap(course.width, course.height, PRESENT);
    this.cell = this.seen.cellAt(course.start.x, course.start.y);
    this.heading = course.start.heading;
    this.standAtStart();
  }

  /** For mms, a mouse on an edge is in the cell to the north or east of it. */
  get place(): Place {
    const isHere = (x: number, y: number): boolean => x === this.x >> 1 && y === this.y >> 1;
    if (this.course.goal.some(([x, y]) => isHere(x, y))) return 'goal';
    return isHere(this.course.start.x, this.course.start.y) ? 'start' : 'elsewhere';
  }

  saw(observation: Observation): void {
    for (const turn of [LEFT, AHEAD, RIGHT] as const) {
      const heading = turned(this.heading, turn);
      if (!this.driven.canPass(this.cell, heading, UNKNOWN_IS_WALL))
        this.seen.setWall(this.cell, heading, (observation >> turn) & 1 ? PRESENT : ABSENT);
    }
  }

  turn(eighths: number): void {
    this.direction = (this.direction + eighths) & 7;
  }

  /** Whether a wall or a post lies within so many half steps, or undefined if the mouse cannot know. */
  isWallWithin(eighths: number, halfSteps: number): boolean | undefined {
    const direction = (this.direction + eighths) & 7;
    for (let step = 0; step < halfSteps; step++) {
      const { cell, exit, hitsPost } = this.halfStep(direction, step);
      if (hitsPost) return true;
      if (exit === undefined) continue;
      if (this.seen.wall(cell, exit) === UNKNOWN) {
        if (!this.sight) return undefined;
        this.seen.setWall(cell, exit, this.sight.canPass(cell, exit, UNKNOWN_IS_WALL) ? ABSENT : PRESENT);
      }
      if (this.seen.wall(cell, exit) === PRESENT) return true;
    }
    return false;
  }

  /** Goes as far as it can, and gives the number of half steps made. The boundary bounds the loop. */
  *forward(halfSteps: number): Driving<number> {
    for (let made = 0; made < halfSteps; made++) {
      const { cell, exit, hitsPost } = this.halfStep(this.direction, 0);
      if (hitsPost || (exit !== undefined && this.seen.wall(cell, exit) === PRESENT)) return made;
      // A program may turn round on an edge, and so go back into the cell that the body has left.
      if (cell !== this.cell && !(yield* this.move(this.seen.headingTo(this.cell, cell)))) return made;
      if (exit !== undefined && !(yield* this.move(exit))) return made;
      this.x += STEP_X[this.direction];
      this.y += STEP_Y[this.direction];
    }
    return halfSteps;
  }

  /** Nobody is there to carry the mouse, so it drives back the way it knows. Tells whether it got there. */
  *returnToStart(): Driving<boolean> {
    const { start } = this.course;
    const flood = new Flood(this.driven);
    flood.fillFrom(this.driven.cellAt(start.x, start.y), UNKNOWN_IS_WALL);
    for (let heading = flood.downhill(this.cell, this.heading); heading !== NOWHERE; ) {
      if (!(yield* this.move(heading))) return false;
      heading = flood.downhill(this.cell, this.heading);
    }
    yield { kind: 'park', turn: turnBetween(this.heading, start.heading), waitMs: 0 };
    this.heading = start.heading;
    this.standAtStart();
    return true;
  }

  private standAtStart(): void {
    const { x, y, heading } = this.course.start;
    this.x = 2 * x + 1;
    this.y = 2 * y + 1;
    this.direction = 2 * heading;
  }

  /** The cell that a half step crosses after `skipped` others, and the side of it on which it ends, if any. */
  private halfStep(direction: number, skipped: number): { cell: number; exit?: Heading; hitsPost: boolean } {
    const [dx, dy] = [STEP_X[direction], STEP_Y[direction]];
    const [x, y] = [this.x + (skipped + 1) * dx, this.y + (skipped + 1) * dy];
    const cell = this.seen.cellAt((2 * x - dx) >> 2, (2 * y - dy) >> 2);
    if (x % 2 === y % 2) return { cell, hitsPost: x % 2 === 0 };
    if (x % 2 === 0) return { cell, exit: dx > 0 ? EAST : WEST, hitsPost: false };
    return { cell, exit: dy > 0 ? NORTH : SOUTH, hitsPost: false };
  }

  private *move(heading: Heading): Driving<boolean> {
    const turn = turnBetween(this.heading, heading);
    const { observation, clockMs } = yield { kind: 'move', turn, waitMs: 0 };
    this.heading = heading;
    const isBlocked = observation === BLOCKED;
    for (const map of [this.seen, this.driven]) map.setWall(this.cell, heading, isBlocked ? PRESENT : ABSENT);
    if (isBlocked) return false;
    this.cell = this.seen.neighbour(this.cell, heading);
    this.trail.entered(this.cell, turn, clockMs);
    this.saw(observation);
    return true;
  }
}
