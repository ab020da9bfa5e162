import { PRESENT, UNKNOWN, UNKNOWN_IS_OPEN, UNKNOWN_IS_WALL, type WallState } from '../../maze/wall-map.ts';
import { RunPlanner } from '../../planner/run-planner.ts';
import { UNREACHED } from '../../search/flood.ts';
import type { Situation } from '../../strategy.ts';
import type { Errand } from './errand.ts';
import { TO_PROOF } from './weights.ts';

/** The fastest route that the map allows. Walls only ever slow a route, so it stands until one is found on it. */
export class FastestHope {
  private readonly mouse: Situation;
  private readonly errand: Errand;
  private readonly planner: RunPlanner;
  private retractionsAtPlan = -1;
  private isMatched = false;

  constructor(mouse: Situation, errand: Errand) {
    this.mouse = mouse;
    this.errand = errand;
    this.planner = new RunPlanner(mouse.map, mouse.course, mouse.times);
  }

  /** Offers both sides of each unknown wall on the route. Returns false if none needs a look. */
  offerUnknownWalls(): boolean {
    if (this.retractionsAtPlan !== this.mouse.retractions || this.count(PRESENT) > 0) {
      const knownMs = this.planner.plan(UNKNOWN_IS_WALL);
      const hopedMs = this.planner.plan(UNKNOWN_IS_OPEN);
      this.isMatched = knownMs === hopedMs || hopedMs === UNREACHED;
      this.retractionsAtPlan = this.mouse.retractions;
    }
    if (this.isMatched) return false;
    const map = this.mouse.map;
    const route = this.planner.route;
    for (let index = 1; index < route.cellCount; index++) {
      const cell = route.cells[index];
      if (map.wall(cell, map.headingTo(cell, route.cells[index - 1])) !== UNKNOWN) continue;
      const price = TO_PROOF.onFastestRoute - TO_PROOF.moveFromStartBonus * index;
      this.errand.offer(route.cells[index - 1], price + TO_PROOF.moveFromStartBonus);
      this.errand.offer(cell, price);
    }
    return this.count(UNKNOWN) > 0;
  }

  private count(state: WallState): number {
    const map = this.mouse.map;
    const route = this.planner.route;
    let count = 0;
    for (let index = 1; index < route.cellCount; index++) {
      if (map.wall(route.cells[index], map.headingTo(route.cells[index], route.cells[index - 1])) === state)
        count++;
    }
    return count;
  }
}
