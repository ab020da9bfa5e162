import { type Heading, NORTH, WEST } from '../../maze/compass.ts';
import { UNKNOWN_IS_OPEN, UNKNOWN_IS_WALL } from '../../maze/wall-map.ts';
import type { Mind } from '../../mind.ts';
import { NOWHERE, UNREACHED } from '../../search/flood.ts';
import type { Frontier } from '../../search/frontier.ts';
import type { Situation } from '../../strategy.ts';
import { workspaceOf } from '../../workspace.ts';
import { DASHING, type TravelCosts } from './travel-costs.ts';

/** In a larger maze, recording every cost at every move would take longer than the search. */
const MAX_CELLS_WITH_VALUES = 64 * 64;

/** Chooses as its target the candidate whose own cost plus that of getting there is least, and leads the mouse to it. */
export class TargetChooser {
  private readonly state: Situation;
  private readonly candidateCosts: Int32Array;
  private lowestCost = UNREACHED;
  private readonly arrivals: Uint8Array;
  private readonly frontier: Frontier;
  /** The moves still to make, the last first. */
  private readonly headings: Uint8Array;
  private movesLeft = 0;

  constructor(state: Situation) {
    const cellCount = state.map.cellCount;
    this.state = state;
    this.candidateCosts = workspaceOf(state).secondFlood.distances;
    this.arrivals = new Uint8Array(cellCount);
    this.frontier = workspaceOf(state).frontier;
    this.headings = new Uint8Array(cellCount);
  }

  get hasArrived(): boolean {
    return this.movesLeft === 0;
  }

  /** Whether more than so many moves are left, and no wall has been found across the next. */
  hasOpenWayOver(moves: number): boolean {
    if (this.movesLeft <= moves) return false;
    return this.state.map.canPass(
      this.state.cell,
      this.headings[this.movesLeft - 1] as Heading,
      UNKNOWN_IS_OPEN,
    );
  }

  clearCandidates(): void {
    this.candidateCosts.fill(UNREACHED);
    this.lowestCost = UNREACHED;
  }

  /** The mouse has seen all that it can from its own cell, so that one is never a candidate. */
  addCandidate(cell: number, cost: number): void {
    if (cell === this.state.cell || cost >= this.candidateCosts[cell]) return;
    this.candidateCosts[cell] = cost;
    this.lowestCost = Math.min(this.lowestCost, cost);
  }

  /** Dijkstra's algorithm from the mouse, until no candidate that is farther away could be cheaper. */
  choose(travelCosts: TravelCosts): void {
    const map = this.state.map;
    const frontier = this.frontier;
    let target = this.state.cell;
    let bestTotal = UNREACHED;
    this.arrivals[target] = this.state.heading;
    frontier.begin(map.cellCount, 0);
    frontier.reach(target, 0);
    for (
      let travel = 0;
      travel !== UNREACHED && travel + this.lowestCost < bestTotal;
      travel = frontier.cheapestCost()
    ) {
      const cell = frontier.take();
      if (this.candidateCosts[cell] !== UNREACHED && travel + this.candidateCosts[cell] < bestTotal) {
        bestTotal = travel + this.candidateCosts[cell];
        target = cell;
      }
      const open = map.openings[cell];
      const pace = map.hasUnknownWall(cell) ? 0 : DASHING;
      for (let heading = NORTH; heading <= WEST; heading++) {
        if (((open >> heading) & 1) === 0) continue;
        const next = cell + map.offsets[heading];
        let cost = travelCosts.moves[pace + ((heading - this.arrivals[cell]) & 3)];
        if (!map.canPass(cell, heading as Heading, UNKNOWN_IS_WALL)) cost += travelCosts.unknownWall;
        if (this.candidateCosts[next] !== UNREACHED) cost = Math.max(cost - travelCosts.onTheWayBonus, 1);
        if (frontier.reach(next, travel + cost)) this.arrivals[next] = heading;
      }
    }
    this.movesLeft = 0;
    for (let cell = target; cell !== this.state.cell; cell -= map.offsets[this.arrivals[cell]]) {
      this.headings[this.movesLeft++] = this.arrivals[cell];
    }
  }

  next(): Heading | typeof NOWHERE {
    return this.hasArrived ? NOWHERE : (this.headings[--this.movesLeft] as Heading);
  }

  /** The candidates' costs, and the way to the target, including the move that `next` has just given. */
  showMind(mind: Mind): void {
    const way = [this.state.cell];
    for (let move = this.movesLeft; move >= 0; move--) {
      way.push(this.state.map.neighbour(way[way.length - 1], this.headings[move] as Heading));
    }
    if (this.state.map.cellCount <= MAX_CELLS_WITH_VALUES) mind.values(this.candidateCosts);
    mind.route(way);
    mind.target(way[way.length - 1]);
  }
}
