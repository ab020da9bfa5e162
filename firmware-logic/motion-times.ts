import type { TurnKind } from './planner/lattice.ts';

/** What each motion costs a mouse, in whole milliseconds. Any other cost, such as a score, works as well. */
export interface MotionTimes {
  /**
   * A straight, by how many of its two ends are at rest (the others are at turning speed), then by its
   * length in half cells.
   */
  readonly straightMs: readonly [Int32Array, Int32Array, Int32Array];
  /** A diagonal, by its length in steps from edge to edge. */
  readonly diagonalMs: Int32Array;
  /** The turns that the mouse can make. It spins in mid-run only if it has no others. */
  readonly turnMs: Readonly<Partial<Record<TurnKind, number>> & Record<'spin90' | 'spin180', number>>;
  /** One search move of a mouse that is already rolling, by `Turn`. */
  readonly searchMoveMs: Int32Array;
  /** Roughly the same within a dash through known cells. A mouse without it never dashes. */
  readonly dashMoveMs?: Int32Array;
}
