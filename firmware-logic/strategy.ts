import type { CellSet } from './maze/cell-set.ts';
import type { Heading } from './maze/compass.ts';
import type { Course } from './maze/course.ts';
import type { WallMap } from './maze/wall-map.ts';
import type { Mind } from './mind.ts';
import type { MotionTimes } from './motion-times.ts';
import type { Objective } from './planner/speed-run.ts';
import type { NOWHERE } from './search/flood.ts';

/** All that a mouse knows. It is one object for the whole run, kept up to date. */
export interface Situation {
  readonly course: Course;
  readonly objective: Objective;
  readonly times: MotionTimes;
  /** The walls as believed now. A wall that comes into doubt is unknown again. */
  readonly map: WallMap;
  /** It changes whenever `map` does, so that a plan need not be made twice. */
  readonly mapRevision: number;
  /** How often a wall that was believed present or absent has been taken back. */
  readonly retractions: number;
  readonly start: CellSet;
  readonly goal: CellSet;
  readonly cell: number;
  readonly heading: Heading;
  readonly reachedGoal: boolean;
  /** The mouse doubts its sensors, and will drive through every opening of its route before it races. */
  readonly wary?: boolean;
  /** Present under contest rules that charge for the time before a run: it is divided by this, and added to the run's. */
  readonly searchDivisor?: number;
  /** Once there has been a speed run, the time that the next must beat to improve the score. `UNREACHED` until then. */
  readonly raceMsToBeat?: number;
}

/** Ends a search that would otherwise go round for ever. */
export const CIRCLING = -2;

export interface Strategy {
  /**
   * The way to leave the mouse's cell, or `NOWHERE` to end the search: the mouse then goes home and makes its
   * speed run. It is asked again after `NOWHERE` only if a wall turns out to have been misread, or if `searchesOn`
   * says so.
   */
  next(): Heading | typeof NOWHERE | typeof CIRCLING;
  /**
   * Asked in the goal after each speed run, if the contest has a run left. True goes on with the search from there.
   * When that ends, the mouse races again if it has a route that would improve the score.
   */
  searchesOn?(): boolean;
  /**
   * Shows in the replay why `next` has just chosen as it did. It is called only while a run is recorded, and never
   * on a chip, so it may allocate. It must not change what `next` decides later.
   */
  showMind?(mind: Mind): void;
}

/** A strategy's named numbers. */
export type Params = Readonly<Record<string, number>>;

/** Called once before a run. This is the place to allocate. */
export interface CreateStrategy {
  (state: Situation): Strategy;
  /** The defaults of its parameters. A strategy that has any gets their values as a second argument. */
  readonly params?: Params;
}
