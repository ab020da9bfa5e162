import { type Integers, integersUpTo } from '../../integers.ts';
import type { CellSet } from '../../maze/cell-set.ts';
import type { WallMap } from '../../maze/wall-map.ts';

/**
 * An optimistic distance takes unknown walls to be open. It holds two numbers: the moves in its upper bits, and in its
 * lower bits the unknown walls on the way. So one comparison prefers the shorter way, and then the more certain one.
 */
export const MOVES_SHIFT = 14;
export const UNKNOWNS_MASK = (1 << MOVES_SHIFT) - 1;
const ONE_MOVE = 1 << MOVES_SHIFT;

const WALLED_OFF_BIT = 29;
/** Above every distance in a 128×128 maze, and the only one with this bit set. Two of them add up in 31 bits. */
export const WALLED_OFF = 1 << WALLED_OFF_BIT;

/**
 * Keeps every cell's optimistic distance to the targets. A wall cannot affect the cells that are nearer to the
 * targets than it is, so an update keeps those and floods on from them.
 */
export class OptimisticFlood {
  readonly distances: Int32Array;
  private readonly map: WallMap;
  /** The cells in order of distance, the targets first. */
  private readonly queue: Integers;
  private reachedCount: number;
  /** Distances from this one up may be out of date. */
  private firstStale = 0;

  constructor(map: WallMap, targets: CellSet) {
    this.map = map;
    this.distances = new Int32Array(map.cellCount).fill(WALLED_OFF);
    // One spare slot, because a neighbour is written down before it is known to be new.
    this.queue = integersUpTo(map.cellCount - 1, map.cellCount + 1);
    this.queue.set(targets.cells);
    this.reachedCount = targets.cells.length;
    for (const cell of targets.cells) this.distances[cell] = 0;
  }

  /** A wall of this cell, unknown until now, has been seen. */
  wallSeenFrom(cell: number): void {
    this.firstStale = Math.min(this.firstStale, this.distances[cell] & ~UNKNOWNS_MASK);
  }

  forget(): void {
    this.firstStale = 0;
  }

  update(): void {
    const distances = this.distances;
    const queue = this.queue;
    const openings = this.map.openings;
    const width = this.map.width;
    const firstStale = Math.max(this.firstStale, ONE_MOVE);
    let tail = this.reachedCount;
    while (tail > 0 && distances[queue[tail - 1]] >= firstStale) distances[queue[--tail]] = WALLED_OFF;
    let head = tail;
    while (head > 0 && distances[queue[head - 1]] >= firstStale - ONE_MOVE) head--;
    // All four sides are tried without a branch. The step through a wall is 0, and so leads back to the cell itself.
    for (; head < tail; head++) {
      const cell = queue[head];
      const open = openings[cell];
      const unknown = ~open >> 4;
      // Each `| 0` spares an overflow check.
      const onward = (distances[cell] + ONE_MOVE) | 0;
      const north = (cell + Math.imul(width, open & 1)) | 0;
      const east = (cell + ((open >> 1) & 1)) | 0;
      const south = (cell - Math.imul(width, (open >> 2) & 1)) | 0;
      const west = (cell - ((open >> 3) & 1)) | 0;
      tail = reach(distances, queue, tail, north, (onward + (unknown & 1)) | 0);
      tail = reach(distances, queue, tail, east, (onward + ((unknown >> 1) & 1)) | 0);
      tail = reach(distances, queue, tail, south, (onward + ((unknown >> 2) & 1)) | 0);
      tail = reach(distances, queue, tail, west, (onward + ((unknown >> 3) & 1)) | 0);
    }
    this.reachedCount = tail;
    this.firstStale = WALLED_OFF;
  }
}

/** Keeps the cell's shorter distance, queues the cell if it had none, and returns the queue's new tail. */
function reach(distances: Int32Array, queue: Integers, tail: number, cell: number, distance: number): number {
  const held = distances[cell];
  const change = (distance - held) | 0;
  const allOnesIfShorter = change >> 31;
  distances[cell] = (held + (change & allOnesIfShorter)) | 0;
  queue[tail] = cell;
  return (tail + (held >> WALLED_OFF_BIT)) | 0;
}
