import type { CellSet } from '../../maze/cell-set.ts';
import type { WallMap } from '../../maze/wall-map.ts';

/** A hope is a number of moves shifted up by this, plus the unknown walls that they pass. */
export const MOVES_SHIFT = 14;
export const UNKNOWNS_MASK = (1 << MOVES_SHIFT) - 1;
/** Above every hope in a 128×128 maze, with a bit of its own. Two of them add up in 31 bits. */
export const NO_HOPE = 1 << 29;

/**
 * A flood through unknown walls that also counts how few of them a shortest way needs. A wall cannot affect the
 * cells that are nearer to the targets than it is, so an update keeps those and floods on from them.
 */
export class HopeFlood {
  readonly hopes: Int32Array;
  private readonly map: WallMap;
  /** The cells in order of distance, the targets first. */
  private readonly queue: Int32Array;
  private reachedCount: number;
  /** Hopes from this one up may be out of date. */
  private firstStaleHope = 0;

  constructor(map: WallMap, targets: CellSet) {
    this.map = map;
    this.hopes = new Int32Array(map.cellCount).fill(NO_HOPE);
    this.queue = new Int32Array(map.cellCount + 1);
    this.queue.set(targets.cells);
    this.reachedCount = targets.cells.length;
    for (const cell of targets.cells) this.hopes[cell] = 0;
  }

  /** A wall of this cell, unknown until now, has been seen. */
  wallSeenFrom(cell: number): void {
    this.firstStaleHope = Math.min(this.firstStaleHope, this.hopes[cell] & ~UNKNOWNS_MASK);
  }

  forget(): void {
    this.firstStaleHope = 0;
  }

  update(): void {
    const hopes = this.hopes;
    const queue = this.queue;
    const openings = this.map.openings;
    const width = this.map.width;
    const firstStaleHope = Math.max(this.firstStaleHope, 1 << MOVES_SHIFT);
    let tail = this.reachedCount;
    while (tail > 0 && hopes[queue[tail - 1]] >= firstStaleHope) hopes[queue[--tail]] = NO_HOPE;
    let head = tail;
    while (head > 0 && hopes[queue[head - 1]] >= firstStaleHope - (1 << MOVES_SHIFT)) head--;
    // A half-explored map is mostly open, so all four sides are tried, without a branch: a wall leads back to the cell.
    for (; head < tail; head++) {
      const cell = queue[head];
      const open = openings[cell];
      const unknown = ~open >> 4;
      const onward = (hopes[cell] + (1 << MOVES_SHIFT)) | 0;
      tail = offer(
        hopes,
        queue,
        tail,
        (cell + (width & ((open << 31) >> 31))) | 0,
        (onward + (unknown & 1)) | 0,
      );
      tail = offer(hopes, queue, tail, (cell + ((open >> 1) & 1)) | 0, (onward + ((unknown >> 1) & 1)) | 0);
      tail = offer(
        hopes,
        queue,
        tail,
        (cell - (width & ((open << 29) >> 31))) | 0,
        (onward + ((unknown >> 2) & 1)) | 0,
      );
      tail = offer(hopes, queue, tail, (cell - ((open >> 3) & 1)) | 0, (onward + ((unknown >> 3) & 1)) | 0);
    }
    this.reachedCount = tail;
    this.firstStaleHope = NO_HOPE;
  }
}

/** Keeps the better hope, queues the cell if it had none, and returns the queue's new tail. */
function offer(hopes: Int32Array, queue: Int32Array, tail: number, cell: number, hope: number): number {
  const held = hopes[cell];
  const gain = (hope - held) | 0;
  hopes[cell] = (held + (gain & (gain >> 31))) | 0;
  queue[tail] = cell;
  return (tail + (held >> 29)) | 0;
}
