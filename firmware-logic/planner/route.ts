import type { TurnKind } from '../lattice.ts';

export type MotionKind = TurnKind | 'straight' | 'diagonal';

/** A planned speed run: its motions, and the cells that they pass through from start to goal. */
export class Route {
  readonly kinds: MotionKind[];
  /** The steps of a straight or a diagonal, or the side of a turn: 1 right, -1 left. */
  readonly amounts: Int16Array;
  motionCount = 0;
  readonly cells: Int32Array;
  cellCount = 0;

  constructor(mazeCells: number) {
    // No best route crosses an edge twice in the same direction, and no crossing takes over two motions.
    const maxCrossings = 4 * mazeCells;
    this.kinds = new Array<MotionKind>(2 * maxCrossings).fill('straight');
    this.amounts = new Int16Array(2 * maxCrossings);
    this.cells = new Int32Array(maxCrossings);
  }

  clear(): void {
    this.motionCount = 0;
    this.cellCount = 0;
  }

  addMotion(kind: MotionKind, amount: number): void {
    this.kinds[this.motionCount] = kind;
    this.amounts[this.motionCount++] = amount;
  }

  addCell(cell: number): void {
    this.cells[this.cellCount++] = cell;
  }
}
