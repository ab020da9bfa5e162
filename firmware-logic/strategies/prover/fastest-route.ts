import type { Integers } from '../../integers.ts';
import { PRESENT, UNKNOWN, UNKNOWN_IS_OPEN, UNKNOWN_IS_WALL, type WallState } from '../../maze/wall-map.ts';
import type { SpeedRun } from '../../planner/speed-run.ts';
import { UNREACHED } from '../../search/flood.ts';
import type { Situation } from '../../strategy.ts';
import { workspaceOf } from '../../workspace.ts';
import type { TargetChooser } from './target-chooser.ts';
import type { Weights } from './weights.ts';

/** The fastest route that the map allows. Walls only ever slow a route, so it stands until one is found on it. */
export class FastestRoute {
  /** Its time, or `UNREACHED` if it is no faster than the route that was already known. */
  optimisticMs = UNREACHED;
  private readonly state: Situation;
  private readonly chooser: TargetChooser;
  private readonly weights: Weights['toProof'];
  private readonly speedRun: SpeedRun<Integers>;
  /** A copy of the route, since the mouse plans its own with the same planner. */
  private readonly cells: Integers;
  private cellCount = 0;
  private retractionsAtPlan = -1;

  constructor(state: Situation, chooser: TargetChooser, weights: Weights) {
    this.state = state;
    this.chooser = chooser;
    this.weights = weights.toProof;
    this.speedRun = workspaceOf(state).speedRun;
    this.cells = this.speedRun.route.cells.slice();
  }

  /** Adds both sides of each unknown wall on the route. Returns false if none needs a look. */
  addUnknownWalls(): boolean {
    this.update();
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

  /** Plans anew if the route no longer stands. */
  update(): void {
    const { state, speedRun } = this;
    if (this.retractionsAtPlan === state.retractions && !this.isBlocked()) return;
    const knownMs = speedRun.plan(state.map, UNKNOWN_IS_WALL);
    this.optimisticMs = speedRun.cost(state.map, UNKNOWN_IS_OPEN, knownMs);
    this.cells.set(speedRun.route.cells);
    this.cellCount = speedRun.route.cellCount;
    this.retractionsAtPlan = state.retractions;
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
