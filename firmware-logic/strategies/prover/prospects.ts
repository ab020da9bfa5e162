import { EAST, NORTH, WEST } from '../../maze/compass.ts';
import { UNKNOWN_IS_WALL } from '../../maze/wall-map.ts';
import { Flood, UNREACHED } from '../../search/flood.ts';
import type { Situation } from '../../strategy.ts';
import type { Errand } from './errand.ts';
import { HopeFlood, MOVES_SHIFT, NO_HOPE, UNKNOWNS_MASK } from './hope-flood.ts';
import { TO_GOAL, TO_PROOF } from './weights.ts';

const BITS_IN_NIBBLE = Uint8Array.of(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);

/** Prices the cells that are worth a look, by the lengths of the routes that could lead through them. */
export class Prospects {
  private readonly mouse: Situation;
  private readonly errand: Errand;
  private readonly fromStart: HopeFlood;
  private readonly toGoal: HopeFlood;
  private readonly known: Flood;
  private retractionsNoted = 0;

  constructor(mouse: Situation, errand: Errand) {
    this.mouse = mouse;
    this.errand = errand;
    this.fromStart = new HopeFlood(mouse.map, mouse.start);
    this.toGoal = new HopeFlood(mouse.map, mouse.goal);
    this.known = new Flood(mouse.map);
  }

  /** To be called in every cell in which the map changes. Only a retraction can concern a wall elsewhere. */
  noteChanges(): void {
    if (this.retractionsNoted !== this.mouse.retractions) {
      this.fromStart.forget();
      this.toGoal.forget();
      this.retractionsNoted = this.mouse.retractions;
    }
    this.fromStart.wallSeenFrom(this.mouse.cell);
    this.toGoal.wallSeenFrom(this.mouse.cell);
  }

  /** Offers the cells at the edge of what is known, by their promise of leading to the goal. */
  offerWaysToGoal(): void {
    const mouse = this.mouse;
    const map = mouse.map;
    this.toGoal.update();
    if (this.toGoal.hopes[mouse.cell] === NO_HOPE) return;
    this.fromStart.update();
    this.known.fillFrom(mouse.cell, UNKNOWN_IS_WALL);
    for (let cell = 0; cell < map.cellCount; cell++) {
      if (this.known.distances[cell] === UNREACHED) continue;
      if (map.hasUnknownWall(cell) || mouse.goal.has(cell)) this.offerWayToGoal(cell);
    }
    // Only driving at it can settle a wall of the mouse's own cell that is unknown or in doubt.
    for (let heading = NORTH; heading <= WEST; heading++) {
      if (((unknownSides(map.openings[mouse.cell]) >> heading) & 1) === 1)
        this.offerWayToGoal(mouse.cell + map.offsets[heading]);
    }
  }

  /** Offers both sides of each unknown wall that could give a shorter route. Returns false if there is none. */
  offerShortcuts(): boolean {
    const mouse = this.mouse;
    const map = mouse.map;
    const start = mouse.start.cells[0];
    this.toGoal.update();
    this.known.fill(mouse.goal, UNKNOWN_IS_WALL);
    const hopedMoves = this.toGoal.hopes[start] >> MOVES_SHIFT;
    const knownMoves = Math.min(this.known.distances[start], NO_HOPE >> MOVES_SHIFT);
    if (hopedMoves === knownMoves) return false;
    this.fromStart.update();
    const fromStart = this.fromStart.hopes;
    const toGoal = this.toGoal.hopes;
    for (let cell = 0; cell < map.cellCount; cell++) {
      const unknown = unknownSides(map.openings[cell]);
      if (unknown === 0 || (fromStart[cell] + toGoal[cell]) >> MOVES_SHIFT >= knownMoves) continue;
      for (let heading = NORTH; heading <= EAST; heading++) {
        if (((unknown >> heading) & 1) === 0) continue;
        const other = cell + map.offsets[heading];
        const nearer = fromStart[cell] < fromStart[other] ? cell : other;
        const farther = cell + other - nearer;
        // Unless the step leads both away from the start and on to the goal, a route through it is a pointless detour.
        if (toGoal[farther] >> MOVES_SHIFT >= toGoal[nearer] >> MOVES_SHIFT) continue;
        const hope = fromStart[nearer] + toGoal[farther];
        const slack = (hope >> MOVES_SHIFT) + 1 - hopedMoves;
        if (slack >= knownMoves - hopedMoves) continue;
        const price =
          priceOfSlack(slack, knownMoves - hopedMoves) + TO_PROOF.unknownWallOnRoute * (hope & UNKNOWNS_MASK);
        this.errand.offer(nearer, price - TO_PROOF.moveFromStartBonus * (fromStart[nearer] >> MOVES_SHIFT));
        this.errand.offer(farther, price - TO_PROOF.moveFromStartBonus * (fromStart[farther] >> MOVES_SHIFT));
      }
    }
    return true;
  }

  private offerWayToGoal(cell: number): void {
    const map = this.mouse.map;
    const hope = this.toGoal.hopes[cell];
    const price =
      TO_GOAL.moveToGoal * (hope >> MOVES_SHIFT) +
      TO_GOAL.unknownWallToGoal * (hope & UNKNOWNS_MASK) -
      TO_GOAL.moveFromStartBonus * (this.fromStart.hopes[cell] >> MOVES_SHIFT) -
      TO_GOAL.wallSeenBonus * BITS_IN_NIBBLE[unknownSides(map.openings[cell])] -
      TO_GOAL.eastwardBonus * (map.xOf(cell) - map.yOf(cell));
    this.errand.offer(cell, price);
  }
}

function unknownSides(openings: number): number {
  return openings & ~(openings >> 4) & 0b1111;
}

function priceOfSlack(slack: number, knownSlack: number): number {
  if (slack === 0) return 0;
  const share = TO_PROOF.nearlyKnownLength * slack;
  // An inexact quotient would be a heap-allocated double.
  return (
    TO_PROOF.notShortest + TO_PROOF.moveOverShortest * slack + (share - (share % knownSlack)) / knownSlack
  );
}
