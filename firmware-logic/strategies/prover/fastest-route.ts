import type { Integers } from '../../integers.ts';
import { PRESENT, UNKNOWN, UNKNOWN_IS_OPEN, UNKNOWN_IS_WALL, type WallState } from '../../maze/wall-map.ts';
import type { SpeedRun } from '../../planner/speed-run.ts';
import { UNREACHED } from '../../search/flood.ts';
import type { Situation } from '../../strategy.ts';
import { workspaceOf } from '../../workspace.ts';
import type { TargetChooser } from './target-chooser.ts';
import { ON_FASTEST_ROUTE } from './weights.ts';

/** The fastest route that the map allows. Walls only ever slow a route, so it stands until one is found on it. */
export class FastestRoute {
  private readonly state: Situation;
  private readonly chooser: TargetChooser;
  private readonly speedRun: SpeedRun<Integers>;
  /** A copy of the route, since the mouse plans its own with the same planner. */
  private readonly cells: Integers;
  private cellCount = 0;
  private retractionsAtPlan = -1;
  private isMatched = false;
  knownMs = 0;
  optimisticMs = 0;

  constructor(state: Situation, chooser: TargetChooser) {
    this.state = state;
    this.chooser = chooser;
    this.speedRun = workspaceOf(state).speedRun;
    this.cells = this.speedRun.route.cells.slice();
  }

  /** Adds both sides of each unknown wall on the route. Returns false if none needs a look. */
  addUnknownWalls(): boolean {
    if (this.retractionsAtPlan !== this.state.retractions || this.count(PRESENT) > 0) {
      const knownMs = this.speedRun.plan(this.state.map, UNKNOWN_IS_WALL);
      const optimisticMs = this.speedRun.cost(this.state.map, UNKNOWN_IS_OPEN, knownMs);
      this.knownMs = knownMs;
      this.optimisticMs = optimisticMs;
      this.cells.set(this.speedRun.route.cells);
      this.cellCount = this.speedRun.route.cellCount;
      this.isMatched = optimisticMs === UNREACHED;
      this.retractionsAtPlan = this.state.retractions;
    }
    if (this.isMatched) return false;
    const unknowns = this.count(UNKNOWN);
    const map = this.state.map;
    for (let index = 1; index < this.cellCount; index++) {
      const cell = this.cells[index];
      if (map.wall(cell, map.headingTo(cell, this.cells[index - 1])) !== UNKNOWN) continue;
      const cost =
        ON_FASTEST_ROUTE.cost +
        ON_FASTEST_ROUTE.unknownWallOnRoute * unknowns -
        ((ON_FASTEST_ROUTE.gainBonus *
          Math.min(64, Math.floor((256 * (this.knownMs - this.optimisticMs)) / this.knownMs))) >>
          4) -
        ON_FASTEST_ROUTE.moveFromStartBonus * index;
      this.chooser.addCandidate(this.cells[index - 1], cost + ON_FASTEST_ROUTE.moveFromStartBonus);
      this.chooser.addCandidate(cell, cost);
    }
    return unknowns > 0;
  }

  private count(state: WallState): number {
    const map = this.state.map;
    let count = 0;
    for (let index = 1; index < this.cellCount; index++) {
      if (map.wall(this.cells[index], map.headingTo(this.cells[index], this.cells[index - 1])) === state)
        count++;
    }
    return count;
  }
}
