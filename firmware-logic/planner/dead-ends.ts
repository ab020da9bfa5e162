import type { Integers } from '../integers.ts';
import type { CellSet } from '../maze/cell-set.ts';
import type { Assumption, WallMap } from '../maze/wall-map.ts';

/** A table in one number: bit n is set if a cell whose exits are n has only one, so for 1, 2, 4 and 8. */
const SINGLE_EXITS = 0b1_0001_0110;

/**
 * Copies the passages of `map` into `pruned`, and walls up every dead end that holds neither the start nor the goal.
 * A speed run cannot turn round in one, and they are about a third of a contest maze. Read the copy with
 * `UNKNOWN_IS_OPEN`. `tips` is a flood's queue, for the cells that are left with one exit.
 */
export function copyWithoutDeadEnds(
  map: WallMap,
  assumption: Assumption,
  pruned: WallMap,
  start: number,
  goal: CellSet,
  tips: Integers,
): void {
  const source = map.openings;
  const open = pruned.openings;
  const offsets = map.offsets;
  // As in tuned-flood.ts, every cell is written to the queue, and the tail moves past only those that belong there.
  let tail = 0;
  for (let cell = 0; cell < open.length; cell++) {
    const exits = (source[cell] >> assumption) & 0b1111;
    open[cell] = exits;
    tips[tail] = cell;
    tail += (SINGLE_EXITS >> exits) & 1;
  }
  for (let head = 0; head < tail; head++) {
    const tip = tips[head];
    if (open[tip] === 0 || tip === start || goal.has(tip)) continue;
    const heading = 31 - Math.clz32(open[tip]);
    const next = tip + offsets[heading];
    const exits = open[next] & ~(1 << (heading ^ 2));
    open[tip] = 0;
    open[next] = exits;
    tips[tail] = next;
    tail += (SINGLE_EXITS >> exits) & 1;
  }
}
