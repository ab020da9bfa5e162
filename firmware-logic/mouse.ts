import { Knowledge, type KnowledgeOptions } from './knowledge.ts';
import { AHEAD, BACK, type Heading, type Turn, turnBetween } from './maze/compass.ts';
import type { Course } from './maze/course.ts';
import { requireSize, UNKNOWN_IS_OPEN, UNKNOWN_IS_WALL } from './maze/wall-map.ts';
import { BLOCKED, type Observation } from './observation.ts';
import type { Route } from './planner/route.ts';
import { SpeedRun } from './planner/speed-run.ts';
import { NOWHERE, UNREACHED } from './search/flood.ts';
import { CIRCLING, type CreateStrategy, type Strategy } from './strategy.ts';
import { WayHome } from './way-home.ts';

export const MAX_MOUSE_SIDE = 128;

/** A wall follower needs at most 4 to circle a maze, so a search past this is lost. */
export const MAX_MOVES_PER_CELL = 32;
/** Each round of doubt takes back walls with one more vote, and one round takes all the rest. */
const MAX_ROUNDS_OF_DOUBT = 8;
/** A search is cut short this many about-turns early: the next move and its undoing, parking, and a spare. */
const SPARE_MOVES = 4;

export interface ContestLimits {
  readonly timeMs: number;
  /** Every departure from the start cell is a run. */
  readonly runs: number;
  /** The stop in the start cell between runs. */
  readonly waitMs: number;
}

export interface MouseOptions extends KnowledgeOptions {
  readonly createStrategy: CreateStrategy;
  readonly limits?: ContestLimits;
}

/** The mouse reuses one such object. For `race`, the motions are in `Mouse.route`. */
export interface Command {
  kind: 'look' | 'move' | 'park' | 'race' | 'finish';
  turn: Turn;
  waitMs: number;
}

export type Verdict =
  | 'solved'
  | 'unreachable'
  | 'circling'
  | 'gave-up'
  | 'crashed'
  | 'strategy-error'
  | 'move-limit'
  | 'out-of-time';

/** The whole job as a step function: search, return to the start, and make the speed run. */
export class Mouse {
  readonly knowledge: Knowledge;
  readonly route: Route;
  /** How the run ended, once the command is `finish`. */
  verdict: Verdict = 'solved';
  /** No unseen wall could give a better route than the speed run's. */
  proven = false;
  private readonly strategy: Strategy;
  private readonly speedRun: SpeedRun;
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
    this.knowledge = new Knowledge(course, options);
    this.speedRun = new SpeedRun(course, options.objective, options.times);
    this.route = this.speedRun.route;
    this.wayHome = new WayHome(this.knowledge);
    this.limits = options.limits;
    this.strategy = options.createStrategy(this.knowledge);
  }

  /** Takes what the last command found, at first the walls of the start cell, and gives the next command. */
  step(observation: Observation, clockMs: number): Readonly<Command> {
    const last = this.command;
    if (last.kind === 'move' && observation !== BLOCKED && this.isHome()) this.runs++;
    if (last.kind === 'look') this.knowledge.saw(observation);
    else if (last.kind === 'move') this.knowledge.moved(last.turn, observation);
    else if (last.kind === 'park') this.knowledge.turn(last.turn);
    else return this.finish(this.verdict);

    if (this.phase === 'parked')
      return this.verdict === 'solved' ? this.race(clockMs) : this.finish(this.verdict);
    if (last.kind === 'park') return this.order('move', AHEAD);
    if (this.moves >= MAX_MOVES_PER_CELL * this.knowledge.map.cellCount) return this.finish('move-limit');
    if (this.limits !== undefined) {
      if (clockMs >= this.limits.timeMs || (this.isHome() && this.runs >= this.limits.runs)) {
        return this.finish('out-of-time');
      }
      if (this.phase !== 'hurrying' && this.mustHurry(this.limits, clockMs)) {
        this.phase = 'hurrying';
        this.verdict = 'solved';
      }
    }
    const heading = this.chooseHeading();
    if (heading !== NOWHERE) return this.leave(heading);
    this.phase = 'parked';
    return this.order('park', turnBetween(this.knowledge.heading, this.knowledge.course.start.heading));
  }

  private chooseHeading(): Heading | typeof NOWHERE {
    const knowledge = this.knowledge;
    if (this.phase === 'returning' && knowledge.retractions !== this.retractionsAtReturn)
      this.phase = 'searching';
    for (let round = 0; this.phase === 'searching'; round++) {
      const heading = this.strategy.next();
      if (heading !== NOWHERE && heading !== CIRCLING) return heading;
      const shutIn = knowledge.isShutIn();
      if (shutIn && round < MAX_ROUNDS_OF_DOUBT && knowledge.doubtEnclosure()) continue;
      if (shutIn) this.verdict = 'unreachable';
      else if (knowledge.reachedGoal) this.verdict = 'solved';
      else this.verdict = heading === CIRCLING ? 'circling' : 'gave-up';
      this.phase = 'returning';
      this.retractionsAtReturn = knowledge.retractions;
      this.routeIsPlanned = false;
    }
    if (this.phase === 'returning' && this.verdict === 'solved' && knowledge.wary) {
      if (!this.routeIsPlanned) this.speedRun.plan(knowledge.map, UNKNOWN_IS_WALL);
      this.routeIsPlanned = true;
      const heading = this.wayHome.nextToTryOut(this.route);
      if (heading !== NOWHERE) return heading;
    }
    return this.wayHome.next();
  }

  /** Whether the speed run would be lost by searching on. Until the goal is found there is nothing to lose. */
  private mustHurry(limits: ContestLimits, clockMs: number): boolean {
    const knowledge = this.knowledge;
    if (!knowledge.reachedGoal) return false;
    const raceMs = this.speedRun.plan(knowledge.trusted, UNKNOWN_IS_WALL);
    this.routeIsPlanned = false;
    if (raceMs === UNREACHED) return false;
    if (this.isHome() && this.runs + 1 >= limits.runs) return true;
    const drivingMs = this.wayHome.estimateMs() + raceMs + SPARE_MOVES * knowledge.times.searchMoveMs[BACK];
    // A real mouse may be an eighth slower than its profile says.
    return clockMs + limits.waitMs + drivingMs + (drivingMs >> 3) >= limits.timeMs;
  }

  private leave(heading: Heading): Command {
    const knowledge = this.knowledge;
    if (heading !== (heading & 3)) return this.finish('strategy-error');
    const turn = turnBetween(knowledge.heading, heading);
    if (!knowledge.map.canPass(knowledge.cell, heading, UNKNOWN_IS_OPEN)) return this.finish('crashed');
    this.moves++;
    // A search that passes through the start cell begins a new run, so it owes the wait between runs.
    const owesWait = this.limits !== undefined && this.isHome() && this.runs > 0;
    return this.order(owesWait ? 'park' : 'move', turn);
  }

  private race(clockMs: number): Command {
    const knowledge = this.knowledge;
    const hopedCost = this.speedRun.cost(knowledge.map, UNKNOWN_IS_OPEN);
    const trustedCost = this.speedRun.cost(knowledge.trusted, UNKNOWN_IS_WALL);
    if (trustedCost === UNREACHED) return this.finish('gave-up');
    this.proven = trustedCost === hopedCost;
    const raceMs = this.speedRun.plan(knowledge.trusted, UNKNOWN_IS_WALL);
    if (this.limits !== undefined && clockMs + raceMs > this.limits.timeMs) return this.finish('out-of-time');
    return this.order('race', AHEAD);
  }

  private finish(verdict: Verdict): Command {
    this.verdict = verdict;
    return this.order('finish', AHEAD);
  }

  private order(kind: Command['kind'], turn: Turn): Command {
    this.command.kind = kind;
    this.command.turn = turn;
    this.command.waitMs =
      kind === 'park' && this.runs > 0 && this.limits !== undefined ? this.limits.waitMs : 0;
    return this.command;
  }

  private isHome(): boolean {
    return this.knowledge.start.has(this.knowledge.cell);
  }
}
