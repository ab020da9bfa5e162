import { PRESENT, UNKNOWN, UNKNOWN_IS_OPEN, UNKNOWN_IS_WALL, type WallState } from '../../maze/wall-map.ts';
import { RunPlanner } from '../../planner/run-planner.ts';
import { UNREACHED } from '../../search/flood.ts';
import type { Situation } from '../../strategy.ts';
import type { TargetChooser } from './target-chooser.ts';
import { TO_PROOF } from './weights.ts';

/** The fastest route that the map allows. Walls only ever slow a route, so it stands until one is found on it. */
export class FastestRoute {
  private readonly state: Situation;
  private readonly chooser: TargetChooser;
  private readonly planner: RunPlanner;
  private retractionsAtPlan = -1;
  private isMatched = false;

  constructor(state: Situation, chooser: TargetChooser) {
    this.state = state;
    this.chooser = chooser;
    this.planner = new RunPlanner(state.map, state.course, state.times);
  }

  /** Adds both sides of each unknown wall on the route. Returns false if none needs a look. */
  addUnknownWalls(): boolean {
    if (this.retractionsAtPlan !== this.state.retractions || this.count(PRESENT) > 0) {
      const knownMs = this.planner.plan(UNKNOWN_IS_WALL);
      const optimisticMs = this.planner.plan(UNKNOWN_IS_OPEN);
      this.isMatched = knownMs === optimisticMs || optimisticMs === UNREACHED;
      this.retractionsAtPlan = this.state.retractions;
    }
    if (this.isMatched) return false;
    const map = this.state.map;
    const route = this.planner.route;
    for (let index = 1; index < route.cellCount; index++) {
      const cell = route.cells[index];
      if (map.wall(cell, map.headingTo(cell, route.cells[index - 1])) !== UNKNOWN) continue;
      const cost = TO_PROOF.onFastestRoute - TO_PROOF.moveFromStartBonus * index;
      this.chooser.addCandidate(route.cells[index - 1], cost + TO_PROOF.moveFromStartBonus);
      this.chooser.addCandidate(cell, cost);
    }
    return this.count(UNKNOWN) > 0;
  }

  private count(state: WallState): number {
    const map = this.state.map;
    const route = this.planner.route;
    let count = 0;
    for (let index = 1; index < route.cellCount; index++) {
      if (map.wall(route.cells[index], map.headingTo(route.cells[index], route.cells[index - 1])) === state)
        count++;
    }
    return count;
  }
}
