import { EAST, NORTH, WEST } from '../../compass.ts';
import { Flood, UNREACHED } from '../../flood.ts';
import type { Situation } from '../../strategy.ts';
import { UNKNOWN_IS_WALL } from '../../wall-map.ts';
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

  constructor(mouse: Situation, errand: Errand) {
    this.mouse = mouse;
    this.errand = errand;
    this.fromStart = new HopeFlood(mouse.map);
    this.toGoal = new HopeFlood(mouse.map);
    this.known = new Flood(mouse.map);
  }

  /** Offers the cells at the edge of what is known, by their promise of leading to the goal. */
  offerWaysToGoal(): void {
    const mouse = this.mouse;
    const map = mouse.map;
    this.toGoal.fill(mouse.goal);
    if (this.toGoal.hopes[mouse.cell] === NO_HOPE) return;
    this.fromStart.fill(mouse.start);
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
  offerShortcuts(extra = 0): boolean {
    const mouse = this.mouse;
    const map = mouse.map;
    const start = mouse.start.cells[0];
    this.toGoal.fill(mouse.goal);
    this.known.fill(mouse.goal, UNKNOWN_IS_WALL);
    const hopedMoves = this.toGoal.hopes[start] >> MOVES_SHIFT;
    const knownMoves = Math.min(this.known.distances[start], NO_HOPE >> MOVES_SHIFT);
    if (hopedMoves === knownMoves) return false;
    this.fromStart.fill(mouse.start);
    const fromStart = this.fromStart.hopes;
    const toGoal = this.toGoal.hopes;
    for (let cell = 0; cell < map.cellCount; cell++) {
      const unknown = unknownSides(map.openings[cell]);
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
          extra +
          priceOfSlack(slack, knownMoves - hopedMoves) +
          TO_PROOF.unknownWallOnRoute * (hope & UNKNOWNS_MASK);
        this.errand.offer(nearer, price + TO_PROOF.moveFromStart * (fromStart[nearer] >> MOVES_SHIFT));
        this.errand.offer(farther, price + TO_PROOF.moveFromStart * (fromStart[farther] >> MOVES_SHIFT));
      }
    }
    return true;
  }

  private offerWayToGoal(cell: number): void {
    const map = this.mouse.map;
    const hope = this.toGoal.hopes[cell];
    const price =
      TO_GOAL.moveToGoal * (hope >> MOVES_SHIFT) +
      TO_GOAL.unknownWallToGoal * (hope & UNKNOWNS_MASK) +
      TO_GOAL.moveFromStart * (this.fromStart.hopes[cell] >> MOVES_SHIFT) +
      TO_GOAL.unknownWallOfCell * BITS_IN_NIBBLE[unknownSides(map.openings[cell])] +
      TO_GOAL.cellToTheRight * (map.xOf(cell) - map.yOf(cell));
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
