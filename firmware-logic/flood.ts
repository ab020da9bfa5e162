import type { CellSet } from './cell-set.ts';
import { AHEAD, BACK, type Heading, LEFT, RIGHT, type Turn, turned } from './compass.ts';
import type { Assumption, WallMap } from './wall-map.ts';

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
  /** The cells that the last fill reached, nearest first. The first `reachedCount` entries are valid. */
  readonly order: Int32Array;
  reachedCount = 0;
  private readonly map: WallMap;
  /** Each entry is a cell, times 16, plus the bits of its exits that are still to be followed. */
  private readonly queue: Int32Array;
  private assumption: Assumption = 0;

  constructor(map: WallMap) {
    this.map = map;
    this.distances = new Int32Array(map.cellCount);
    // One spare slot, because a neighbour is written down before it is known to be new.
    this.order = new Int32Array(map.cellCount + 1);
    this.queue = new Int32Array(map.cellCount + 1);
  }

  fill(targets: CellSet, assumption: Assumption): void {
    this.order.set(targets.cells);
    this.spread(targets.cells.length, assumption);
  }

  /** The same for a single target. */
  fillFrom(cell: number, assumption: Assumption): void {
    this.order[0] = cell;
    this.spread(1, assumption);
  }

  /**
   * Walls are random to a branch predictor, and a wrong guess costs more than a whole step. So the loop takes one
   * opening at a time and decides by masks alone. Most cells have just one besides the way in.
   */
  private spread(targetCount: number, assumption: Assumption): void {
    const distances = this.distances;
    const order = this.order;
    const queue = this.queue;
    const openings = this.map.openings;
    const offsets = this.map.offsets;
    distances.fill(UNREACHED);
    let reached = 0;
    let tail = 0;
    for (; reached < targetCount; reached++) {
      const cell = order[reached];
      const exits = (openings[cell] >> assumption) & SIDES;
      distances[cell] = 0;
      if (exits !== 0) queue[tail++] = (cell << 4) | exits;
    }
    // Each `| 0` spares an overflow check.
    for (let head = 0; head < tail; ) {
      const entry = queue[head];
      const cell = entry >> 4;
      const heading = (LOWEST_BIT_OF_NIBBLE >> ((entry & SIDES) << 1)) & 3;
      const remaining = entry & ((entry - 1) | 0);
      queue[head] = remaining;
      head = (head + (((remaining & SIDES) - 1) >>> 31)) | 0;

      const next = (cell + offsets[heading]) | 0;
      const offered = (distances[cell] + 1) | 0;
      const held = distances[next];
      const ifNew = (offered - held) >> 31;
      distances[next] = held ^ ((held ^ offered) & ifNew);
      order[reached] = next;
      reached = (reached - ifNew) | 0;
      const exits = (openings[next] >> assumption) & SIDES & ~(1 << (heading ^ BACK));
      queue[tail] = (next << 4) | exits;
      tail = (tail + (ifNew & ((exits + SIDES) >> 4))) | 0;
    }
    this.reachedCount = reached;
    this.assumption = assumption;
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
