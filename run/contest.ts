import type { ContestLimits } from '../firmware-logic/contest-limits.ts';
import type { Attempt } from './record/run-events.ts';

export interface ContestRules extends ContestLimits {
  /** A run's score, in seconds, from its time and the time spent in the maze before it. Lower is better. */
  score(runSeconds: number, secondsBefore: number): number;
}

const MINUTE_MS = 60_000;
const runTime = (runSeconds: number): number => runSeconds;
const fastestOfFive: ContestRules = { timeMs: 10 * MINUTE_MS, runs: 5, waitMs: 2000, score: runTime };
/** These rules set no number of runs, and no search comes near this one. */
const fastestOfAny: ContestRules = { timeMs: 10 * MINUTE_MS, runs: 1_000_000, waitMs: 0, score: runTime };
const APEC_UNTOUCHED_BONUS_SECONDS = 2;
const APEC_SEARCH_DIVISOR = 30;

/** Rules change, so each preset carries its year. Nobody touches the mouse, so no touch penalty applies. */
export const CONTEST_RULES: ReadonlyMap<string, ContestRules> = new Map([
  ['ukmars-2019', fastestOfFive],
  ['all-japan-2018', fastestOfFive],
  [
    'apec-2009',
    {
      timeMs: 7 * MINUTE_MS,
      runs: 7,
      waitMs: 1000,
      searchDivisor: APEC_SEARCH_DIVISOR,
      score: (runSeconds, secondsBefore) =>
        runSeconds + secondsBefore / APEC_SEARCH_DIVISOR - APEC_UNTOUCHED_BONUS_SECONDS,
    },
  ],
  ['ieee-region1-2013', fastestOfAny],
  ['ieee-region2-2014', fastestOfAny],
]);

/** The judge's stopwatch. A search that reaches the goal is a run like any other. */
export class Scorecard {
  readonly attempts: Attempt[] = [];
  /** The attempt with the best score, or the first of several. */
  counted: number | null = null;
  private readonly rules: ContestRules;
  private departureMs: number | undefined;

  constructor(rules: ContestRules) {
    this.rules = rules;
  }

  get score(): number | null {
    return this.counted === null ? null : this.attempts[this.counted].score;
  }

  leftStart(clockMs: number, kind: Attempt['kind'] = 'race'): void {
    this.attempts.push({ kind, startSeconds: Math.round(clockMs) / 1000, seconds: null, score: null });
    this.departureMs = clockMs;
  }

  enteredGoal(clockMs: number): void {
    const { departureMs, attempts, rules } = this;
    if (departureMs === undefined) return;
    this.departureMs = undefined;
    const isInTime = clockMs <= rules.timeMs && attempts.length <= rules.runs;
    const exactScore = rules.score((clockMs - departureMs) / 1000, departureMs / 1000);
    const score = isInTime ? Math.round(1000 * exactScore) / 1000 : null;
    const index = attempts.length - 1;
    attempts[index] = { ...attempts[index], seconds: Math.round(clockMs - departureMs) / 1000, score };
    if (score !== null && score < (this.score ?? Number.POSITIVE_INFINITY)) this.counted = index;
  }
}
