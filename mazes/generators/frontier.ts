import { EAST, NORTH, SOUTH, WEST } from '../../firmware-logic/maze/compass.ts';
import type { Random } from '../random.ts';
import { hasSides, randomSide } from '../sides.ts';
import { batchSize, type Carver, WALLED_IN } from './carver.ts';

export const FRONTIER_ORDERS = ['random', 'fifo'] as const;
export type FrontierOrder = (typeof FRONTIER_ORDERS)[number];

/** Marks a queued cell in its own byte of the map, with a value that no cell of the maze can have. */
const QUEUED = 0x10;

/** Grows a maze outwards from a room round the centre post. That room is its only loop. */
export function carveFrontier(carver: Carver, random: Random, order: FrontierOrder): void {
  const { openings, width, height, cellCount } = carver.walls;
  const queue = new Int32Array(cellCount);
  let tail = 0;

  /** Queues the cell if it is new. Returns 1 if it is in the maze, and otherwise 0. */
  const visit = (cell: number): number => {
    const state = openings[cell];
    if (state === WALLED_IN) {
      openings[cell] = QUEUED;
      queue[tail++] = cell;
    }
    return hasSides(state);
  };
  const visitNeighbours = (cell: number): number => {
    const x = cell % width;
    return (
      (cell + width < cellCount ? visit(cell + width) << NORTH : 0) |
      (x + 1 < width ? visit(cell + 1) << EAST : 0) |
      (cell >= width ? visit(cell - width) << SOUTH : 0) |
      (x > 0 ? visit(cell - 1) << WEST : 0)
    );
  };

  for (const cell of openRoom(carver, (width >> 1) - 1, (height >> 1) - 1)) visitNeighbours(cell);
  for (let head = 0; head < tail; ) {
    const batchEnd = head + batchSize(tail - head);
    for (let index = head; index < batchEnd && order === 'random'; index++) {
      const taken = index + random.below(tail - index);
      const cell = queue[taken];
      queue[taken] = queue[index];
      queue[index] = cell;
    }
    // Reading the rows on both sides brings them into the cache. A write of the same value keeps the read from being optimised away.
    for (let index = head; index < batchEnd; index++) {
      const cell = queue[index];
      openings[cell] |= 0;
      if (cell >= width) openings[cell - width] |= 0;
      if (cell + width < cellCount) openings[cell + width] |= 0;
    }
    for (; head < batchEnd; head++) {
      const cell = queue[head];
      openings[cell] = WALLED_IN;
      carver.open(cell, randomSide(visitNeighbours(cell), random));
    }
    carver.reportProgress(head, cellCount);
  }
}

/** Opens the four walls round the north-east post of a cell, and returns the four cells. */
export function openRoom(carver: Carver, x: number, y: number): number[] {
  const southWest = carver.walls.cellAt(x, y);
  const northWest = carver.walls.neighbour(southWest, NORTH);
  carver.open(southWest, NORTH);
  carver.open(northWest, EAST);
  carver.open(northWest + 1, SOUTH);
  carver.open(southWest + 1, WEST);
  return [southWest, southWest + 1, northWest, northWest + 1];
}
