import { EAST, NORTH, SOUTH, WEST } from '../../firmware-logic/maze/compass.ts';

const WORD_SHIFT = 5;

/**
 * Which cells of a rectangle are unvisited, one bit each, so that even the largest maze stays in the processor's cache.
 * Words run up strips 32 cells wide, which puts a cell's neighbours beside it in memory. A border of visited cells
 * takes the place of edge checks, so `x` and `y` count from 1.
 */
export class Unvisited {
  private readonly words: Int32Array;
  private readonly rows: number;

  constructor(maxWidth: number, maxHeight: number) {
    this.rows = maxHeight + 2;
    this.words = new Int32Array((((maxWidth + 1) >> WORD_SHIFT) + 1) * this.rows);
  }

  /** Every cell must have been visited since the last time. */
  fill(width: number, height: number): void {
    for (let x = 1; x <= width; x++) this.words[this.indexOf(x, 1)] |= 1 << x;
    for (let x = 0; x <= width; x += 1 << WORD_SHIFT) {
      const bottom = this.indexOf(x, 1);
      this.words.fill(this.words[bottom], bottom, bottom + height);
    }
  }

  visit(x: number, y: number): void {
    this.words[this.indexOf(x, y)] &= ~(1 << x);
  }

  /** Brings a cell into the cache. Writing the same value back keeps the read from being optimised away. */
  preload(x: number, y: number): void {
    this.words[this.indexOf(x, y)] |= 0;
  }

  /** The sides of a cell that lead to an unvisited one. */
  sides(x: number, y: number): number {
    const { words } = this;
    const index = this.indexOf(x, y);
    // A shift uses only the low five bits of its count, which are the place in the word.
    return (
      (((words[index + 1] >> x) & 1) << NORTH) |
      (((words[this.indexOf(x + 1, y)] >> (x + 1)) & 1) << EAST) |
      (((words[index - 1] >> x) & 1) << SOUTH) |
      (((words[this.indexOf(x - 1, y)] >> (x - 1)) & 1) << WEST)
    );
  }

  private indexOf(x: number, y: number): number {
    return (x >> WORD_SHIFT) * this.rows + y;
  }
}
