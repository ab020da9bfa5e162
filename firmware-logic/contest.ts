import type { ContestLimits } from './contest-limits.ts';
import { type Integers, quotient } from './integers.ts';
import { BACK } from './maze/compass.ts';
import { UNKNOWN_IS_WALL } from './maze/wall-map.ts';
import type { SpeedRun } from './planner/speed-run.ts';
import { UNREACHED } from './search/flood.ts';
import type { MouseState } from './state.ts';
import type { WayHome } from './way-home.ts';
import { workspaceOf } from './workspace.ts';

/** A search is cut short this many about-turns early: the next move and its undoing, parking, and a spare. */
const SPARE_MOVES = 4;

/** The mouse's own account of a contest: the runs and the time that it has left, and the score that it has to beat. */
export class Contest {
  runs = 0;
  readonly limits: ContestLimits;
  private readonly state: MouseState;
  private readonly speedRun: SpeedRun<Integers>;
  private readonly wayHome: WayHome;
  /** By the profile's times, as the next speed run's will be. */
  private bestScoreMs = UNREACHED;
  /** The search can go on to this move before the time needs checking again, unless a wall is taken back. */
  private safeUntilMove = 0;
  private retractionsAtCheck = 0;

  constructor(limits: ContestLimits, state: MouseState, wayHome: WayHome) {
    this.limits = limits;
    this.state = state;
    this.speedRun = workspaceOf(state).speedRun;
    this.wayHome = wayHome;
  }

  get hasRaced(): boolean {
    return this.bestScoreMs !== UNREACHED;
  }

  /** A search that passes through the start cell begins a new run, so it owes the wait between runs too. */
  get owesWait(): boolean {
    return this.state.isHome && this.runs > 0;
  }

  /** The time is up, or the run that is under way was the last, and has ended. */
  isOver(clockMs: number): boolean {
    return clockMs >= this.limits.timeMs || (this.state.isHome && this.runs >= this.limits.runs);
  }

  /** A speed run that sets off now improves the score only if it is faster than this. */
  raceMsToBeat(clockMs: number): number {
    return this.hasRaced ? this.bestScoreMs - this.chargeMs(clockMs) : UNREACHED;
  }

  raceBegins(clockMs: number, raceMs: number): void {
    this.runs++;
    this.safeUntilMove = 0;
    this.bestScoreMs = raceMs + this.chargeMs(clockMs);
  }

  /**
   * How many more moves the search can surely make before it must turn for home, so as not to lose the speed run.
   * It may plan, and so spoil the route.
   */
  movesToSpare(moves: number, clockMs: number): number {
    const state = this.state;
    const isCurrent = moves < this.safeUntilMove && state.retractions === this.retractionsAtCheck;
    if (isCurrent && !state.isHome) return this.safeUntilMove - moves;
    const raceMs = state.reachedGoal ? this.speedRun.plan(state.trusted, UNKNOWN_IS_WALL) : UNREACHED;
    // Until there is a route, there is nothing to lose.
    if (raceMs === UNREACHED) return UNREACHED;
    if (state.isHome && this.runs + 1 >= this.limits.runs) return 0;
    const slowestMoveMs = state.times.searchMoveMs[BACK];
    const drivingMs = this.wayHome.estimateMs() + raceMs + SPARE_MOVES * slowestMoveMs;
    // A real mouse may be an eighth slower than its profile says.
    const spareMs = this.limits.timeMs - (clockMs + this.limits.waitMs + drivingMs + (drivingMs >> 3));
    if (spareMs <= 0) return 0;
    // A move that leads away from home is made twice. Counting it four times leaves room for a slow mouse.
    this.safeUntilMove = moves + 1 + quotient(spareMs, 4 * slowestMoveMs);
    this.retractionsAtCheck = state.retractions;
    return this.safeUntilMove - moves;
  }

  private chargeMs(clockMs: number): number {
    return this.limits.searchDivisor === undefined ? 0 : quotient(clockMs, this.limits.searchDivisor);
  }
}
