import { type Integers, quotient } from '../../integers.ts';
import { UNKNOWN_IS_WALL } from '../../maze/wall-map.ts';
import type { SpeedRun } from '../../planner/speed-run.ts';
import { UNREACHED } from '../../search/flood.ts';
import type { Situation } from '../../strategy.ts';
import { workspaceOf } from '../../workspace.ts';
import type { FastestRoute } from './fastest-route.ts';

/**
 * Plays for the score under rules that charge for searching. A detour to look for a better route costs more than it
 * gains on average, so the mouse races as soon as it can. Only the best run counts, so searching after that is free.
 */
export class Score {
  private readonly state: Situation;
  private readonly fastest: FastestRoute;
  private readonly speedRun: SpeedRun<Integers>;
  private readonly searchDivisor: number;

  constructor(state: Situation, fastest: FastestRoute, searchDivisor: number) {
    this.state = state;
    this.fastest = fastest;
    this.speedRun = workspaceOf(state).speedRun;
    this.searchDivisor = searchDivisor;
  }

  /** Whether a route that is already known would improve the score. */
  racePays(): boolean {
    return this.speedRun.plan(this.state.map, UNKNOWN_IS_WALL) < this.msToBeat();
  }

  /** Whether one through unknown walls still could. */
  searchPays(): boolean {
    this.fastest.update();
    return this.fastest.optimisticMs < this.msToBeat();
  }

  /** The mouse must first get home, which takes at least as long as a speed run, and that time is charged too. */
  private msToBeat(): number {
    const ms = this.state.raceMsToBeat ?? UNREACHED;
    return ms === UNREACHED ? ms : ms - quotient(ms, this.searchDivisor);
  }
}
