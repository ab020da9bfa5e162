import { type Integers, integersUpTo } from '../integers.ts';
import type { Assumption, WallMap } from '../maze/wall-map.ts';

const SIDES = 0b1111;
const SIDE_COUNT = 4;
/** A table in one number. It has two bits for each value from 0 to 15: the position of that value's lowest set bit. */
const LOWEST_SIDE = 0x12131210;

/** It has one spare slot, because a neighbour is written down before it is known to be new. */
export function floodQueue(cellCount: number): Integers {
  return integersUpTo(cellCount << SIDE_COUNT, cellCount + 1);
}

/**
 * Does what `plainFlood` in flood.ts does, in about half the time on a laptop. Read that one first.
 *
 * Walls are random to a branch predictor, and a wrong guess costs more than a whole step. So this loop has no `if`. A
 * queue entry is a cell and, in the four bits below it, its exits that are still to be followed. Each pass follows one
 * exit, and `head` and `tail` move on by a 0 or a 1 that is worked out with masks. Each `| 0` spares an overflow check.
 */
export function tunedFlood(
  map: WallMap,
  assumption: Assumption,
  distances: Int32Array,
  queue: Integers,
  targetCount: number,
): void {
  const openings = map.openings;
  const offsets = map.offsets;
  let tail = 0;
  for (let index = 0; index < targetCount; index++) {
    const exits = (openings[queue[index]] >> assumption) & SIDES;
    if (exits !== 0) queue[tail++] = (queue[index] << SIDE_COUNT) | exits;
  }
  for (let head = 0; head < tail; ) {
    const entry = queue[head];
    const cell = entry >> SIDE_COUNT;
    const heading = (LOWEST_SIDE >> ((entry << 1) & 31)) & 3;
    // Clearing the lowest bit strikes that exit off. The head moves on once none is left.
    const remaining = entry & ((entry - 1) | 0);
    queue[head] = remaining;
    head = (head + ((((remaining & SIDES) - 1) | 0) >>> 31)) | 0;

    const next = (cell + offsets[heading]) | 0;
    const held = distances[next];
    const change = (((distances[cell] + 1) | 0) - held) | 0;
    const allOnesIfNew = change >> 31;
    distances[next] = (held + (change & allOnesIfNew)) | 0;
    // The neighbour is always written to the queue, but the tail moves past it only if it is new and leads on.
    const wayBack = 1 << (heading ^ 2);
    const exits = ((openings[next] >> assumption) ^ wayBack) & SIDES & allOnesIfNew;
    queue[tail] = (next << SIDE_COUNT) | exits;
    tail = (tail + (((exits + SIDES) | 0) >> SIDE_COUNT)) | 0;
  }
}
