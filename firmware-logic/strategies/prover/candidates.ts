import { quotient } from '../../integers.ts';
import { EAST, NORTH, WEST } from '../../maze/compass.ts';
import { UNKNOWN_IS_WALL } from '../../maze/wall-map.ts';
import { type Flood, UNREACHED } from '../../search/flood.ts';
import type { Situation } from '../../strategy.ts';
import { workspaceOf } from '../../workspace.ts';
import { MOVES_SHIFT, OptimisticFlood, UNKNOWNS_MASK, WALLED_OFF } from './optimistic-flood.ts';
import type { TargetChooser } from './target-chooser.ts';
import type { Weights } from './weights.ts';

const BITS_IN_NIBBLE = Uint8Array.of(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);

/** Finds the cells that are worth a look, and gives each a cost by the lengths of the routes that could lead through them. */
export class Candidates {
  private readonly state: Situation;
  private readonly chooser: TargetChooser;
  private readonly weights: Weights;
  private readonly fromStart: OptimisticFlood;
  private readonly toGoal: OptimisticFlood;
  private readonly known: Flood;
  private retractionsNoted = 0;
  /** Once no unknown wall can give a shorter route, only a retraction can change that. */
  private isShortestKnown = false;

  constructor(state: Situation, chooser: TargetChooser, weights: Weights) {
    this.weights = weights;
    this.state = state;
    this.chooser = chooser;
    this.fromStart = new OptimisticFlood(state.map, state.start);
    this.toGoal = new OptimisticFlood(state.map, state.goal);
    this.known = workspaceOf(state).flood;
  }

  /** To be called in every cell in which the map changes. Only a retraction can concern a wall elsewhere. */
  noteChanges(): void {
    if (this.retractionsNoted !== this.state.retractions) {
      this.fromStart.forget();
      this.toGoal.forget();
      this.isShortestKnown = false;
      this.retractionsNoted = this.state.retractions;
    }
    this.fromStart.wallSeenFrom(this.state.cell);
    this.toGoal.wallSeenFrom(this.state.cell);
  }

  /** Adds the cells at the edge of what is known, by their promise of leading to the goal. */
  addWaysToGoal(): void {
    const state = this.state;
    const map = state.map;
    this.toGoal.update();
    if (this.toGoal.distances[state.cell] === WALLED_OFF) return;
    this.fromStart.update();
    this.known.fillFrom(state.cell, UNKNOWN_IS_WALL);
    for (let cell = 0; cell < map.cellCount; cell++) {
      if (this.known.distances[cell] === UNREACHED) continue;
      if (map.hasUnknownWall(cell) || state.goal.has(cell)) this.addWayToGoal(cell);
    }
    // Only driving at it can settle a wall of the mouse's own cell that is unknown or in doubt.
    for (let heading = NORTH; heading <= WEST; heading++) {
      if (((unknownSides(map.openings[state.cell]) >> heading) & 1) === 1)
        this.addWayToGoal(state.cell + map.offsets[heading]);
    }
  }

  /** Adds both sides of each unknown wall that could give a shorter route. Returns false if there is none. */
  addShortcuts(): boolean {
    const state = this.state;
    const map = state.map;
    const weights = this.weights.toProof;
    const start = state.start.cells[0];
    if (this.isShortestKnown) return false;
    this.toGoal.update();
    this.known.fill(state.goal, UNKNOWN_IS_WALL);
    const optimisticMoves = this.toGoal.distances[start] >> MOVES_SHIFT;
    const knownMoves = Math.min(this.known.distances[start], WALLED_OFF >> MOVES_SHIFT);
    this.isShortestKnown = optimisticMoves === knownMoves;
    if (this.isShortestKnown) return false;
    this.fromStart.update();
    const fromStart = this.fromStart.distances;
    const toGoal = this.toGoal.distances;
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
        const distance = fromStart[nearer] + toGoal[farther];
        const slack = (distance >> MOVES_SHIFT) + 1 - optimisticMoves;
        if (slack >= knownMoves - optimisticMoves) continue;
        const cost =
          costOfSlack(weights, slack, knownMoves - optimisticMoves) +
          weights.unknownWallOnRoute * (distance & UNKNOWNS_MASK);
        this.chooser.addCandidate(
          nearer,
          cost - weights.moveFromStartBonus * (fromStart[nearer] >> MOVES_SHIFT),
        );
        this.chooser.addCandidate(
          farther,
          cost - weights.moveFromStartBonus * (fromStart[farther] >> MOVES_SHIFT),
        );
      }
    }
    return true;
  }

  private addWayToGoal(cell: number): void {
    const map = this.state.map;
    const weights = this.weights.toGoal;
    const distance = this.toGoal.distances[cell];
    const cost =
      weights.moveToGoal * (distance >> MOVES_SHIFT) +
      weights.unknownWallToGoal * (distance & UNKNOWNS_MASK) -
      weights.moveFromStartBonus * (this.fromStart.distances[cell] >> MOVES_SHIFT) -
      weights.wallSeenBonus * BITS_IN_NIBBLE[unknownSides(map.openings[cell])] -
      weights.eastwardBonus * (map.xOf(cell) - map.yOf(cell));
    this.chooser.addCandidate(cell, cost);
  }
}

function unknownSides(openings: number): number {
  return openings & ~(openings >> 4) & 0b1111;
}

function costOfSlack(weights: Weights['toProof'], slack: number, knownSlack: number): number {
  if (slack === 0) return 0;
  const share = weights.nearlyKnownLength * slack;
  return weights.notShortest + weights.moveOverShortest * slack + quotient(share, knownSlack);
}
