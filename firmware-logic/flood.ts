import type { CellSet } from './cell-set.ts';
import { AHEAD, BACK, type Heading, LEFT, RIGHT, type Turn, turned } from './compass.ts';
import type { Assumption, WallMap } from './wall-map.ts';

/** The distance of a cell with no route. It is above every real distance, and two of them add up in 32 bits. */
export const UNREACHED = 0x3fffffff;

/** Returned in place of a heading when there is nowhere to go. */
export const NOWHERE = -1;

/** Ties go to the move with the least turning, and then to the right. */
const TURNS_BY_PREFERENCE = Uint8Array.of(AHEAD, RIGHT, LEFT, BACK);

/** Flood fill: the number of moves from every cell to the nearest target. */
export class Flood {
  readonly distances: Int32Array;
  /** The cells that the last fill reached, nearest first. The first `reachedCount` entries are valid. */
  readonly order: Int32Array;
  reachedCount = 0;
  private readonly map: WallMap;
  private assumption: Assumption = 0;

  constructor(map: WallMap) {
    this.map = map;
    this.distances = new Int32Array(map.cellCount);
    // One spare slot, because a neighbour is written to the queue before it is known to be new.
    this.order = new Int32Array(map.cellCount + 1);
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

  private spread(targetCount: number, assumption: Assumption): void {
    const distances = this.distances;
    const queue = this.order;
    const openings = this.map.openings;
    const offsets = this.map.offsets;
    distances.fill(UNREACHED);
    let tail = 0;
    for (; tail < targetCount; tail++) distances[queue[tail]] = 0;
    for (let head = 0; head < tail; head++) {
      const cell = queue[head];
      const open = openings[cell] >> assumption;
      for (let heading = 0; heading < 4; heading++) {
        const next = cell + offsets[heading];
        if (((open >> heading) & 1) === 0 || distances[next] !== UNREACHED) continue;
        distances[next] = distances[cell] + 1;
        queue[tail++] = next;
      }
    }
    this.reachedCount = tail;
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
