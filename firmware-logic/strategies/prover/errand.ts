import { type Heading, quarterTurnsIn, turnBetween } from '../../maze/compass.ts';
import { NOWHERE, UNREACHED } from '../../search/flood.ts';
import { MinHeap } from '../../search/min-heap.ts';
import type { Situation } from '../../strategy.ts';
import { MOVE, type TravelWeights } from './weights.ts';

/** Chooses among cells on offer by their price plus the cost of getting there, and leads the mouse to the one chosen. */
export class Errand {
  private readonly mouse: Situation;
  private readonly prices: Int32Array;
  private lowestPrice = UNREACHED;
  private readonly costs: Int32Array;
  private readonly arrivals: Uint8Array;
  private readonly heap: MinHeap;
  /** The moves still to make, the last first. */
  private readonly headings: Uint8Array;
  private movesLeft = 0;

  constructor(mouse: Situation) {
    const cellCount = mouse.map.cellCount;
    this.mouse = mouse;
    this.prices = new Int32Array(cellCount);
    this.costs = new Int32Array(cellCount);
    this.arrivals = new Uint8Array(cellCount);
    this.heap = new MinHeap(cellCount);
    this.headings = new Uint8Array(cellCount);
  }

  get isOver(): boolean {
    return this.movesLeft === 0;
  }

  clearOffers(): void {
    this.prices.fill(UNREACHED);
    this.lowestPrice = UNREACHED;
  }

  /** The mouse has seen all that it can from its own cell, so an offer of that is ignored. */
  offer(cell: number, price: number): void {
    if (cell === this.mouse.cell || price >= this.prices[cell]) return;
    this.prices[cell] = price;
    this.lowestPrice = Math.min(this.lowestPrice, price);
  }

  /** Dijkstra's algorithm from the mouse, as far as a better deal is possible. */
  choose(weights: TravelWeights): void {
    const map = this.mouse.map;
    const costs = this.costs;
    let chosen = this.mouse.cell;
    let bestTotal = UNREACHED;
    costs.fill(UNREACHED);
    costs[chosen] = 0;
    this.arrivals[chosen] = this.mouse.heading;
    this.heap.clear();
    this.heap.offer(chosen, 0);
    while (this.heap.size > 0 && this.heap.cheapestCost + this.lowestPrice < bestTotal) {
      const cell = this.heap.takeCheapest();
      if (this.prices[cell] !== UNREACHED && costs[cell] + this.prices[cell] < bestTotal) {
        bestTotal = costs[cell] + this.prices[cell];
        chosen = cell;
      }
      const open = map.openings[cell];
      for (let exits = open & 0b1111; exits !== 0; exits &= exits - 1) {
        const heading = (31 - Math.clz32(exits & -exits)) as Heading;
        const next = cell + map.offsets[heading];
        const turning =
          weights.quarterTurn * quarterTurnsIn(turnBetween(this.arrivals[cell] as Heading, heading));
        const risk = weights.unknownWall * ((~open >> (heading + 4)) & 1);
        const cost =
          costs[cell] + MOVE + turning + risk - (this.prices[next] === UNREACHED ? 0 : weights.onTheWayBonus);
        if (cost >= costs[next]) continue;
        costs[next] = cost;
        this.arrivals[next] = heading;
        this.heap.offer(next, cost);
      }
    }
    this.movesLeft = 0;
    for (let cell = chosen; cell !== this.mouse.cell; cell -= map.offsets[this.arrivals[cell]]) {
      this.headings[this.movesLeft++] = this.arrivals[cell];
    }
  }

  next(): Heading | typeof NOWHERE {
    return this.isOver ? NOWHERE : (this.headings[--this.movesLeft] as Heading);
  }
}
