import { AHEAD, quarterTurnsIn, type Turn } from '../firmware-logic/maze/compass.ts';
import type { Course, Point, Pose } from '../firmware-logic/maze/course.ts';
import { BLOCKED, type Observation } from '../firmware-logic/observation.ts';
import { type Motion, movesAlong, poseAfter, routeCells } from '../hal/motion.ts';
import { dashDurationsMs } from '../hal/profile/kinematics.ts';
import { DEFAULT_PROFILE } from '../hal/profile/presets/index.ts';
import { CONTEST_RULES, Scorecard } from './contest.ts';
import { LearnedMap } from './learned-map.ts';
import type { RunEvent, RunHeader, RunResult } from './record/run-events.ts';

/** Follows a run from the outside: it tells the listener of each step, and adds up the result. */
export class RunLog {
  /** Where the commands so far have taken the mouse. */
  pose: Pose;
  private readonly course: Course;
  private readonly listener: ((event: RunEvent) => void) | undefined;
  private readonly rules: string | undefined;
  private readonly scorecard: Scorecard | undefined;
  private readonly path: Point[];
  /** Kept only to tell the listener what walls a dash went past. */
  private learned: LearnedMap | undefined;
  header: RunHeader | undefined;
  private turns = 0;
  private searchMs = 0;
  private proven = false;
  private route: RunResult['route'] = { cells: [], motions: [], seconds: null };

  constructor(course: Course, rules: string | undefined, listener?: (event: RunEvent) => void) {
    const preset = CONTEST_RULES.get(rules ?? '');
    this.course = course;
    this.listener = listener;
    this.rules = rules;
    this.scorecard = preset && new Scorecard(preset);
    this.pose = course.start;
    this.path = [[course.start.x, course.start.y]];
  }

  began(header: RunHeader): void {
    this.header = header;
    this.listener?.(header);
    if (this.listener && header.abilities.dashes) this.learned = new LearnedMap(header);
  }

  looked(observation: Observation, clockMs: number): void {
    this.tell({ type: 'look', observation, clockMs, pose: this.pose });
  }

  moved(turn: Turn, observation: Observation, clockMs: number, unread = false): void {
    const from = this.pose;
    this.pose = poseAfter(from, { type: 'move', turn, observation });
    const { x, y } = this.pose;
    this.turns += quarterTurnsIn(turn);
    this.searchMs = clockMs;
    if (observation !== BLOCKED) this.path.push([x, y]);
    if (observation !== BLOCKED && this.scorecard) {
      const { start, goal } = this.course;
      if (from.x === start.x && from.y === start.y) this.scorecard.leftStart(clockMs);
      if (goal.some((cell) => cell[0] === x && cell[1] === y)) this.scorecard.enteredGoal(clockMs);
    }
    this.tell({ type: 'move', turn, observation, clockMs, pose: this.pose, ...(unread && { unread }) });
  }

  dashBegan(motions: readonly Motion[], clockMs: number): void {
    this.tell({ type: 'dash', motions, clockMs });
  }

  /** Only the end of a dash is timed. The cells on the way share that time as the profile says that they would. */
  dashEnded(motions: readonly Motion[], beganMs: number, observation: Observation, clockMs: number): void {
    const moves = movesAlong(this.pose, motions);
    const durationsMs = dashDurationsMs(this.header?.settings.profile ?? DEFAULT_PROFILE, motions);
    const sharesMs = moves.map(
      ({ motion }) => durationsMs[motion] / moves.filter((other) => other.motion === motion).length,
    );
    const scale = (clockMs - beganMs) / sharesMs.reduce((sum, ms) => sum + ms);
    let elapsedMs = 0;
    for (const [index, { turn }] of moves.slice(0, -1).entries()) {
      elapsedMs += scale * sharesMs[index];
      const expected = this.learned?.wallsSeenFrom(poseAfter(this.pose, { type: 'move', turn })) ?? 0;
      this.moved(turn, expected, beganMs + Math.floor(elapsedMs), true);
    }
    this.moved(AHEAD, observation, clockMs);
  }

  parked(turn: Turn, clockMs: number): void {
    this.pose = poseAfter(this.pose, { type: 'park', turn });
    this.searchMs = clockMs;
    this.tell({ type: 'park', turn, clockMs, pose: this.pose });
  }

  raceBegan(motions: readonly Motion[], proven: boolean, clockMs: number): void {
    this.proven = proven;
    this.route = { cells: routeCells(this.pose, motions), motions, seconds: null };
    this.scorecard?.leftStart(clockMs);
    this.tell({ type: 'race', motions, clockMs, pose: this.pose });
  }

  raceEnded(beganMs: number, raceMs: number): void {
    this.route = { ...this.route, seconds: Math.round(raceMs) / 1000 };
    this.scorecard?.enteredGoal(beganMs + raceMs);
  }

  private tell(event: RunEvent): void {
    this.learned?.apply(event);
    this.listener?.(event);
  }

  get figures(): Pick<RunResult, 'search' | 'route' | 'contest'> {
    const { path, turns, route, rules, scorecard } = this;
    // A route that the mouse failed to drive is proof of nothing.
    const proven = this.proven && route.seconds !== null;
    return {
      search: { path, moves: path.length - 1, turns, seconds: Math.round(this.searchMs) / 1000, proven },
      route,
      ...(rules && scorecard && { contest: { rules, runs: scorecard.runs, score: scorecard.score } }),
    };
  }
}
