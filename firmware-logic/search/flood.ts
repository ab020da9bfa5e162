import type { CellSet } from '../maze/cell-set.ts';
import { AHEAD, BACK, type Heading, LEFT, RIGHT, type Turn, turned } from '../maze/compass.ts';
import type { Assumption, WallMap } from '../maze/wall-map.ts';

/** The distance of a cell with no route. It is above every real distance, and two of them add up in 32 bits. */
export const UNREACHED = 0x3fffffff;

/** Returned in place of a heading when there is nowhere to go. */
export const NOWHERE = -1;

/** Ties go to the move with the least turning, and then to the right. */
const TURNS_BY_PREFERENCE = Uint8Array.of(AHEAD, RIGHT, LEFT, BACK);

const SIDES = 0b1111;
/** Two bits for each value from 0 to 15: the position of its lowest set bit. */
const LOWEST_BIT_OF_NIBBLE = 0x12131210;

/** Flood fill: the number of moves from every cell to the nearest target. */
export class Flood {
  readonly distances: Int32Array;
  private readonly map: WallMap;
  /** Each entry is a cell, times 16, plus the bits of its exits that are still to be followed. */
  private readonly queue: Int32Array;
  private queuedTargets = 0;
  private assumption: Assumption = 0;

  constructor(map: WallMap) {
    this.map = map;
    this.distances = new Int32Array(map.cellCount);
    // One spare slot, because a neighbour is written down before it is known to be new.
    this.queue = new Int32Array(map.cellCount + 1);
  }

  fill(targets: CellSet, assumption: Assumption): void {
    this.begin(assumption);
    for (let index = 0; index < targets.cells.length; index++) this.addTarget(targets.cells[index]);
    this.spread();
  }

  /** The same for a single target. */
  fillFrom(cell: number, assumption: Assumption): void {
    this.begin(assumption);
    this.addTarget(cell);
    this.spread();
  }

  private begin(assumption: Assumption): void {
    this.distances.fill(UNREACHED);
    this.assumption = assumption;
    this.queuedTargets = 0;
  }

  private addTarget(cell: number): void {
    const exits = (this.map.openings[cell] >> this.assumption) & SIDES;
    this.distances[cell] = 0;
    if (exits !== 0) this.queue[this.queuedTargets++] = (cell << 4) | exits;
  }

  /**
   * Walls are random to a branch predictor, and a wrong guess costs more than a whole step. So the loop takes one
   * opening at a time and decides by masks alone. Most cells have just one besides the way in.
   */
  private spread(): void {
    const distances = this.distances;
    const queue = this.queue;
    const openings = this.map.openings;
    const offsets = this.map.offsets;
    const assumption = this.assumption;
    // Each `| 0` spares an overflow check.
    for (let head = 0, tail = this.queuedTargets; head < tail; ) {
      const entry = queue[head];
      const cell = entry >> 4;
      // A shift count keeps only its low five bits, which here are the exits, doubled.
      const heading = (LOWEST_BIT_OF_NIBBLE >> (entry << 1)) & 3;
      const remaining = entry & ((entry - 1) | 0);
      queue[head] = remaining;
      head = (head + ((((remaining & SIDES) - 1) | 0) >>> 31)) | 0;

      const next = (cell + offsets[heading]) | 0;
      const held = distances[next];
      const change = (((distances[cell] + 1) | 0) - held) | 0;
      const ifNew = change >> 31;
      distances[next] = (held + (change & ifNew)) | 0;
      const wayBack = 1 << (heading ^ 2);
      const exits = ((openings[next] >> assumption) ^ wayBack) & SIDES & ifNew;
      queue[tail] = (next << 4) | exits;
      tail = (tail + (((exits + SIDES) | 0) >> 4)) | 0;
    }
  }

  /** The way to a neighbour that is nearer to a target, or `NOWHERE` on a target and where none can be reached. */
  downhill(cell: number, facing: Heading): Heading | typeof NOWHERE {
    for (let rank = 0; rank < 4; rank++) {
      const heading = turned(facing, TURNS_BY_PREFERENCE[rank] as Turn);
      if (!this.map.canPass(cell, heading, this.assumption)) continue;
      if (this.distances[this.map.neighbour(cell, heading)] < this.distances[cell]) return heading;
    }
    return NOWHERE;
  }
}
