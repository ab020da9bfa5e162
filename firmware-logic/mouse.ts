import type { Command, Status } from './command.ts';
import type { Integers } from './integers.ts';
import { AHEAD, BACK, type Heading, type Turn, turnBetween } from './maze/compass.ts';
import type { Course } from './maze/course.ts';
import { requireSize, UNKNOWN_IS_OPEN, UNKNOWN_IS_WALL } from './maze/wall-map.ts';
import { BLOCKED, type Observation } from './observation.ts';
import type { Route } from './planner/route.ts';
import type { SpeedRun } from './planner/speed-run.ts';
import { NOWHERE, UNREACHED } from './search/flood.ts';
import { MouseState, type StateOptions } from './state.ts';
import { CIRCLING, type CreateStrategy, type Strategy } from './strategy.ts';
import { WayHome } from './way-home.ts';
import { workspaceOf } from './workspace.ts';

export const MAX_MOUSE_SIDE = 128;

/** A wall follower needs at most 4 to circle a maze, so a search past this is lost. */
export const MAX_MOVES_PER_CELL = 32;
/** Each round of rechecking takes back walls with one more vote, and one round takes all the rest. */
const MAX_RECHECK_ROUNDS = 8;
/** A search is cut short this many about-turns early: the next move and its undoing, parking, and a spare. */
const SPARE_MOVES = 4;

export interface ContestLimits {
  readonly timeMs: number;
  /** Every departure from the start cell is a run. */
  readonly runs: number;
  /** The stop in the start cell between runs. */
  readonly waitMs: number;
}

export interface MouseOptions extends StateOptions {
  readonly createStrategy: CreateStrategy;
  readonly limits?: ContestLimits;
}

/** The whole job as a step function: search, return to the start, and make the speed run. */
export class Mouse {
  readonly state: MouseState;
  readonly route: Route<Integers>;
  /** How the run ended, once the command is `finish`. */
  status: Status = 'solved';
  /** No unseen wall could give a better route than the speed run's. */
  proven = false;
  private readonly strategy: Strategy;
  private readonly speedRun: SpeedRun<Integers>;
  private readonly wayHome: WayHome;
  private readonly limits: ContestLimits | undefined;
  private readonly command: Command = { kind: 'look', turn: AHEAD, waitMs: 0 };
  private phase: 'searching' | 'returning' | 'hurrying' | 'parked' = 'searching';
  private retractionsAtReturn = 0;
  private routeIsPlanned = false;
  private moves = 0;
  private runs = 0;

  constructor(course: Course, options: MouseOptions) {
    requireSize(course.width, course.height, MAX_MOUSE_SIDE);
    this.state = new MouseState(course, options);
    this.speedRun = workspaceOf(this.state).speedRun;
    this.route = this.speedRun.route;
    this.wayHome = new WayHome(this.state);
    this.limits = options.limits;
    this.strategy = options.createStrategy(this.state);
  }

  /** Takes what the last command found, at first the walls of the start cell, and gives the next command. */
  step(observation: Observation, clockMs: number): Readonly<Command> {
    const last = this.command;
    if (last.kind === 'move' && observation !== BLOCKED && this.isHome()) this.runs++;
    if (last.kind === 'look') this.state.saw(observation);
    else if (last.kind === 'move') this.state.moved(last.turn, observation);
    else if (last.kind === 'park') this.state.turn(last.turn);
    else return this.finish(this.status);

    if (this.phase === 'parked')
      return this.status === 'solved' ? this.race(clockMs) : this.finish(this.status);
    if (last.kind === 'park') return this.issue('move', AHEAD);
    if (this.moves >= MAX_MOVES_PER_CELL * this.state.map.cellCount) return this.finish('move-limit');
    if (this.limits !== undefined) {
      if (clockMs >= this.limits.timeMs || (this.isHome() && this.runs >= this.limits.runs)) {
        return this.finish('out-of-time');
      }
      if (this.phase !== 'hurrying' && this.mustHurry(this.limits, clockMs)) {
        this.phase = 'hurrying';
        this.status = 'solved';
      }
    }
    const heading = this.chooseHeading();
    if (heading !== NOWHERE) return this.leave(heading);
    this.phase = 'parked';
    return this.issue('park', turnBetween(this.state.heading, this.state.course.start.heading));
  }

  private chooseHeading(): Heading | typeof NOWHERE {
    const state = this.state;
    if (this.phase === 'returning' && state.retractions !== this.retractionsAtReturn)
      this.phase = 'searching';
    for (let round = 0; this.phase === 'searching'; round++) {
      const heading = this.strategy.next();
      if (heading !== NOWHERE && heading !== CIRCLING) return heading;
      const isWalledOff = state.isGoalWalledOff();
      if (isWalledOff && round < MAX_RECHECK_ROUNDS && state.recheckEnclosingWalls()) continue;
      if (isWalledOff) this.status = 'unreachable';
      else if (state.reachedGoal) this.status = 'solved';
      else this.status = heading === CIRCLING ? 'circling' : 'gave-up';
      this.phase = 'returning';
      this.retractionsAtReturn = state.retractions;
      this.routeIsPlanned = false;
    }
    if (this.phase === 'returning' && this.status === 'solved' && state.wary) {
      if (!this.routeIsPlanned) this.speedRun.plan(state.map, UNKNOWN_IS_WALL);
      this.routeIsPlanned = true;
      const heading = this.wayHome.nextToTryOut(this.route);
      if (heading !== NOWHERE) return heading;
    }
    return this.wayHome.next();
  }

  /** Whether the speed run would be lost by searching on. Until the goal is found there is nothing to lose. */
  private mustHurry(limits: ContestLimits, clockMs: number): boolean {
    const state = this.state;
    if (!state.reachedGoal) return false;
    const raceMs = this.speedRun.plan(state.trusted, UNKNOWN_IS_WALL);
    this.routeIsPlanned = false;
    if (raceMs === UNREACHED) return false;
    if (this.isHome() && this.runs + 1 >= limits.runs) return true;
    const drivingMs = this.wayHome.estimateMs() + raceMs + SPARE_MOVES * state.times.searchMoveMs[BACK];
    // A real mouse may be an eighth slower than its profile says.
    return clockMs + limits.waitMs + drivingMs + (drivingMs >> 3) >= limits.timeMs;
  }

  private leave(heading: Heading): Command {
    const state = this.state;
    if (heading !== (heading & 3)) return this.finish('strategy-error');
    const turn = turnBetween(state.heading, heading);
    if (!state.map.canPass(state.cell, heading, UNKNOWN_IS_OPEN)) return this.finish('crashed');
    this.moves++;
    // A search that passes through the start cell begins a new run, so it owes the wait between runs.
    const owesWait = this.limits !== undefined && this.isHome() && this.runs > 0;
    return this.issue(owesWait ? 'park' : 'move', turn);
  }

  private race(clockMs: number): Command {
    const state = this.state;
    const optimisticCost = this.speedRun.cost(state.map, UNKNOWN_IS_OPEN);
    const trustedCost = this.speedRun.cost(state.trusted, UNKNOWN_IS_WALL);
    if (trustedCost === UNREACHED) return this.finish('gave-up');
    this.proven = trustedCost === optimisticCost;
    const raceMs = this.speedRun.plan(state.trusted, UNKNOWN_IS_WALL);
    if (this.limits !== undefined && clockMs + raceMs > this.limits.timeMs) return this.finish('out-of-time');
    return this.issue('race', AHEAD);
  }

  private finish(status: Status): Command {
    this.status = status;
    return this.issue('finish', AHEAD);
  }

  private issue(kind: Command['kind'], turn: Turn): Command {
    this.command.kind = kind;
    this.command.turn = turn;
    this.command.waitMs =
      kind === 'park' && this.runs > 0 && this.limits !== undefined ? this.limits.waitMs : 0;
    return this.command;
  }

  private isHome(): boolean {
    return this.state.start.has(this.state.cell);
  }
}
