import { type Heading, quarterTurnsIn, turnBetween } from '../../maze/compass.ts';
import { NOWHERE, UNREACHED } from '../../search/flood.ts';
import { MinHeap } from '../../search/min-heap.ts';
import type { Situation } from '../../strategy.ts';
import { MOVE, type TravelWeights } from './weights.ts';

/** Chooses as its target the candidate whose own cost plus that of getting there is least, and leads the mouse to it. */
export class TargetChooser {
  private readonly state: Situation;
  private readonly candidateCosts: Int32Array;
  private lowestCost = UNREACHED;
  private readonly travelCosts: Int32Array;
  private readonly arrivals: Uint8Array;
  private readonly heap: MinHeap;
  /** The moves still to make, the last first. */
  private readonly headings: Uint8Array;
  private movesLeft = 0;

  constructor(state: Situation) {
    const cellCount = state.map.cellCount;
    this.state = state;
    this.candidateCosts = new Int32Array(cellCount);
    this.travelCosts = new Int32Array(cellCount);
    this.arrivals = new Uint8Array(cellCount);
    this.heap = new MinHeap(cellCount);
    this.headings = new Uint8Array(cellCount);
  }

  get hasArrived(): boolean {
    return this.movesLeft === 0;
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
  choose(weights: TravelWeights): void {
    const map = this.state.map;
    const travelCosts = this.travelCosts;
    let target = this.state.cell;
    let bestTotal = UNREACHED;
    travelCosts.fill(UNREACHED);
    travelCosts[target] = 0;
    this.arrivals[target] = this.state.heading;
    this.heap.clear();
    this.heap.offer(target, 0);
    while (this.heap.size > 0 && this.heap.cheapestCost + this.lowestCost < bestTotal) {
      const cell = this.heap.takeCheapest();
      if (
        this.candidateCosts[cell] !== UNREACHED &&
        travelCosts[cell] + this.candidateCosts[cell] < bestTotal
      ) {
        bestTotal = travelCosts[cell] + this.candidateCosts[cell];
        target = cell;
      }
      const open = map.openings[cell];
      for (let exits = open & 0b1111; exits !== 0; exits &= exits - 1) {
        const heading = (31 - Math.clz32(exits & -exits)) as Heading;
        const next = cell + map.offsets[heading];
        const turning =
          weights.quarterTurn * quarterTurnsIn(turnBetween(this.arrivals[cell] as Heading, heading));
        const risk = weights.unknownWall * ((~open >> (heading + 4)) & 1);
        const cost =
          travelCosts[cell] +
          MOVE +
          turning +
          risk -
          (this.candidateCosts[next] === UNREACHED ? 0 : weights.onTheWayBonus);
        if (cost >= travelCosts[next]) continue;
        travelCosts[next] = cost;
        this.arrivals[next] = heading;
        this.heap.offer(next, cost);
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
}
