import type { CellSet } from '../maze/cell-set.ts';
import type { Assumption, WallMap } from '../maze/wall-map.ts';

/** A table in one number: bit n is set if a cell whose exits are n has only one, so for 1, 2, 4 and 8. */
const SINGLE_EXITS = 0b1_0001_0110;

/**
 * Copies the passages of `map` into `pruned`, and walls up every dead end that holds neither the start nor the goal.
 * A speed run cannot turn round in one, and they are about a third of a contest maze. Read the copy with
 * `UNKNOWN_IS_OPEN`.
 */
export function copyWithoutDeadEnds(
  map: WallMap,
  assumption: Assumption,
  pruned: WallMap,
  start: number,
  goal: CellSet,
): void {
  const source = map.openings;
  const open = pruned.openings;
  const offsets = map.offsets;
  for (let cell = 0; cell < open.length; cell++) open[cell] = (source[cell] >> assumption) & 0b1111;
  for (let tip = 0; tip < open.length; tip++) {
    for (let cell = tip; ((SINGLE_EXITS >> open[cell]) & 1) === 1 && cell !== start && !goal.has(cell); ) {
      const heading = 31 - Math.clz32(open[cell]);
      open[cell] = 0;
      cell += offsets[heading];
      open[cell] &= ~(1 << (heading ^ 2));
    }
  }
}
