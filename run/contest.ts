import type { ContestLimits } from '../firmware-logic/mouse.ts';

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
      score: (runSeconds, secondsBefore) =>
        runSeconds + secondsBefore / APEC_SEARCH_DIVISOR - APEC_UNTOUCHED_BONUS_SECONDS,
    },
  ],
  ['ieee-region1-2013', fastestOfAny],
  ['ieee-region2-2014', fastestOfAny],
]);

/** The judge's stopwatch. A search that reaches the goal is a run like any other. */
export class Scorecard {
  runs = 0;
  score: number | null = null;
  private readonly rules: ContestRules;
  private departureMs: number | undefined;

  constructor(rules: ContestRules) {
    this.rules = rules;
  }

  leftStart(clockMs: number): void {
    this.runs++;
    this.departureMs = clockMs;
  }

  enteredGoal(clockMs: number): void {
    if (this.departureMs === undefined || clockMs > this.rules.timeMs || this.runs > this.rules.runs) return;
    const score = this.rules.score((clockMs - this.departureMs) / 1000, this.departureMs / 1000);
    this.score = Math.min(this.score ?? Number.POSITIVE_INFINITY, Math.round(1000 * score) / 1000);
    this.departureMs = undefined;
  }
}
