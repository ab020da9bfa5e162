import type { CellSet } from '../../cell-set.ts';
import type { WallMap } from '../../wall-map.ts';

/** A hope is a number of moves shifted up by this, plus the unknown walls that they pass. */
export const MOVES_SHIFT = 14;
export const UNKNOWNS_MASK = (1 << MOVES_SHIFT) - 1;
/** Above every hope in a 128×128 maze, with a bit of its own. Two of them add up in 31 bits. */
export const NO_HOPE = 1 << 29;

/** A flood through unknown walls that also counts how few of them a shortest way needs. */
export class HopeFlood {
  readonly hopes: Int32Array;
  private readonly map: WallMap;
  private readonly queue: Int32Array;

  constructor(map: WallMap) {
    this.map = map;
    this.hopes = new Int32Array(map.cellCount);
    this.queue = new Int32Array(map.cellCount + 1);
  }

  fill(targets: CellSet): void {
    const hopes = this.hopes;
    const queue = this.queue;
    const openings = this.map.openings;
    const width = this.map.width;
    hopes.fill(NO_HOPE);
    queue.set(targets.cells);
    let tail = 0;
    for (; tail < targets.cells.length; tail++) hopes[queue[tail]] = 0;
    // A half-explored map is mostly open, so all four sides are tried, without a branch: a wall leads back to the cell.
    for (let head = 0; head < tail; head++) {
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
