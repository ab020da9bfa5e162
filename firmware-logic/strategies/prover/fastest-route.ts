import type { Integers } from '../../integers.ts';
import { PRESENT, UNKNOWN, UNKNOWN_IS_OPEN, UNKNOWN_IS_WALL, type WallState } from '../../maze/wall-map.ts';
import { GAVE_UP, type RunPlanner } from '../../planner/run-planner.ts';
import { UNREACHED } from '../../search/flood.ts';
import type { Situation } from '../../strategy.ts';
import { workspaceOf } from '../../workspace.ts';
import type { TargetChooser } from './target-chooser.ts';
import type { Weights } from './weights.ts';

/** After a plan has been put off, this many walls must be seen before the next try. */
const WALLS_BEFORE_RETRY = 12;

/** The fastest route that the map allows. Walls only ever slow a route, so it stands until one is found on it. */
export class FastestRoute {
  /** Its time, or `UNREACHED` if it is no faster than the route that was already known. */
  optimisticMs = UNREACHED;
  private readonly state: Situation;
  private readonly chooser: TargetChooser;
  private readonly weights: Weights['toProof'];
  private readonly planner: RunPlanner<Integers>;
  /** A copy of the route, since the mouse plans its own with the same planner. */
  private readonly cells: Integers;
  private cellCount = 0;
  private retractionsAtPlan = -1;
  private revisionOfRetry = 0;

  constructor(state: Situation, chooser: TargetChooser, weights: Weights) {
    this.state = state;
    this.chooser = chooser;
    this.weights = weights.toProof;
    this.planner = workspaceOf(state).planner;
    this.cells = this.planner.route.cells.slice();
  }

  /**
   * Adds both sides of each unknown wall on the route, and returns false if the proof is complete. While the mouse has
   * other places to look, a long plan `mayWait` until more walls have been found, which make it shorter.
   */
  addUnknownWalls(mayWait: boolean): boolean {
    if (!this.update(mayWait)) return true;
    let hasUnknownWall = false;
    for (let index = 1; index < this.cellCount; index++) {
      if (this.wallBefore(index) !== UNKNOWN) continue;
      hasUnknownWall = true;
      const cost = this.weights.onFastestRoute - this.weights.moveFromStartBonus * index;
      this.chooser.addCandidate(this.cells[index - 1], cost + this.weights.moveFromStartBonus);
      this.chooser.addCandidate(this.cells[index], cost);
    }
    return hasUnknownWall;
  }

  /** Plans anew if the route no longer stands. Returns false if that `mayWait`, and has been put off. */
  update(mayWait = false): boolean {
    const { state, planner } = this;
    if (this.retractionsAtPlan === state.retractions && !this.isBlocked()) return true;
    if (mayWait && state.mapRevision < this.revisionOfRetry) return false;
    const knownMs = planner.plan(state.map, UNKNOWN_IS_WALL);
    const ms = planner.plan(state.map, UNKNOWN_IS_OPEN, knownMs, mayWait);
    if (ms === GAVE_UP) {
      this.revisionOfRetry = state.mapRevision + WALLS_BEFORE_RETRY;
      return false;
    }
    this.optimisticMs = ms;
    this.cells.set(planner.route.cells);
    this.cellCount = planner.route.cellCount;
    this.retractionsAtPlan = state.retractions;
    return true;
  }

  private isBlocked(): boolean {
    for (let index = 1; index < this.cellCount; index++) if (this.wallBefore(index) === PRESENT) return true;
    return false;
  }

  /** The wall through which the route enters one of its cells. */
  private wallBefore(index: number): WallState {
    const map = this.state.map;
    return map.wall(this.cells[index], map.headingTo(this.cells[index], this.cells[index - 1]));
  }
}
