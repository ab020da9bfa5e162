/** The most moves that one decision looks ahead, which bounds the time that it takes. */
export const MAX_MOVES_AHEAD = 48;

/**
 * The answers that have been given but not yet acted on. To learn how far it can dash, the mouse asks its strategy
 * about the known cells ahead before it gets there. A strategy may keep state between calls, so each is asked once.
 */
export class MovesAhead {
  /** The way out of the mouse's own cell, then out of the next, and so on. Only the last may be no heading. */
  readonly headings: Int8Array = new Int8Array(MAX_MOVES_AHEAD);
  count = 0;

  push(heading: number): void {
    this.headings[this.count++] = heading;
  }

  drop(moves: number): void {
    this.count -= moves;
    for (let index = 0; index < this.count; index++) this.headings[index] = this.headings[index + moves];
  }

  /** The turn that the mouse makes in the cell that lies `index` moves ahead, which must be at least 1. */
  turnAt(index: number): number {
    return (this.headings[index] - this.headings[index - 1]) & 3;
  }
}
