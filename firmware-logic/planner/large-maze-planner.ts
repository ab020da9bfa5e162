import type { Integers } from '../integers.ts';
import type { Course } from '../maze/course.ts';
import { type Assumption, UNKNOWN_IS_OPEN, type WallMap } from '../maze/wall-map.ts';
import type { MotionTimes } from '../motion-times.ts';
import { UNREACHED } from '../search/flood.ts';
import { GAVE_UP, type PlannerMemory, RunPlanner } from './run-planner.ts';
import { TimesToGoal } from './times-to-goal.ts';

const MAY_BE_OPEN = 0b1111;
/** About what a survey takes. */
const SURVEY_EFFORT_PER_NODE = 10;
const FIRST_MARGIN_MS = 16;
const LAST_MARGIN_MS = 512;

/**
 * For a mouse that plans again and again while it finds the walls of a large maze. A flood knows nothing of turns, so
 * with that estimate A* visits nearly all that is unexplored, every time. This planner surveys the true times to the
 * goal instead. New walls only add to them, so they remain an estimate that keeps A* close to the best routes. It
 * surveys again once the plans since the last survey have cost as much as a new one would.
 */
export class LargeMazePlanner<Cells extends Integers> extends RunPlanner<Cells> {
  private readonly toGoal: TimesToGoal;
  /** The map's `openings` at the last survey. */
  private readonly surveyed: Uint8Array;
  private surveyedBoundMs = 0;
  private lastMs = 0;
  private isGuided = false;
  private effortUntilSurvey: number;

  constructor(course: Course, times: MotionTimes, memory: PlannerMemory<Cells>) {
    super(course, times, memory);
    this.toGoal = new TimesToGoal(course, times, memory);
    this.surveyed = new Uint8Array(this.pruned.cellCount);
    // The first comes sooner, because plans without any survey grow dearer by the move.
    this.effortUntilSurvey = 2 * this.graph.nodeCount;
  }

  override plan(
    map: WallMap,
    assumption: Assumption,
    boundMs: number = UNREACHED,
    mayGiveUp = false,
  ): number {
    this.isGuided = assumption === UNKNOWN_IS_OPEN;
    if (this.isGuided && this.effortUntilSurvey < 0) {
      this.toGoal.survey(map, boundMs);
      this.surveyedBoundMs = boundMs;
      this.surveyed.set(map.openings);
      this.effortUntilSurvey = SURVEY_EFFORT_PER_NODE * this.graph.nodeCount;
    }
    this.isGuided &&= boundMs <= this.surveyedBoundMs && this.isSurveyValid(map);
    let ms = UNREACHED;
    // A new wall seldom adds much, and a close bound spares most of the work. So the bound is raised only as needed.
    for (let tried = -1, marginMs = FIRST_MARGIN_MS; ms === UNREACHED && tried < boundMs; marginMs *= 2) {
      tried =
        this.isGuided && marginMs <= LAST_MARGIN_MS ? Math.min(this.lastMs + marginMs, boundMs) : boundMs;
      ms = super.plan(map, assumption, tried, mayGiveUp);
      if (assumption === UNKNOWN_IS_OPEN) this.effortUntilSurvey -= this.effort;
    }
    if (assumption === UNKNOWN_IS_OPEN && ms !== UNREACHED && ms !== GAVE_UP) this.lastMs = ms;
    return ms;
  }

  protected override mayTurn(stance: number, cell: number, heading: number, ms: number): boolean {
    return !this.isGuided || ms + this.toGoal.ms[this.graph.nodeAt(stance, cell, heading)] < this.bestMs;
  }

  protected override correctionMs(node: number): number {
    return this.isGuided ? Math.max(this.toGoal.ms[node] - this.floodMs(node), 0) : 0;
  }

  /** A wall that has been taken back may have opened a quicker way. */
  private isSurveyValid(map: WallMap): boolean {
    const openings = map.openings;
    const surveyed = this.surveyed;
    let opened = 0;
    for (let cell = 0; cell < openings.length; cell++) opened |= openings[cell] & ~surveyed[cell];
    return (opened & MAY_BE_OPEN) === 0;
  }
}
