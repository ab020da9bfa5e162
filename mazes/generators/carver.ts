import type { Heading } from '../../firmware-logic/maze/compass.ts';
import { ABSENT, PRESENT, type WallMap, type WallState } from '../../firmware-logic/maze/wall-map.ts';

export interface GenerationListener {
  /** One wall changes. Applied in order to a map of `initialWallState`, the steps give the finished maze. */
  onStep?(cell: number, heading: Heading, state: WallState): void;
  /** Called now and then during long work, with a fraction from 0 to 1. */
  onProgress?(fraction: number): void;
}

/** The value of `WallMap.openings` for a cell with all four walls. */
export const WALLED_IN = 0;

const OPEN_NORTH = 0x11;
const OPPOSITE = 2;
const CELLS_PER_REPORT = 2 ** 16;

const MAX_BATCH = 128;
const WAITING_PER_PICK_SHIFT = 6;

/**
 * How many of the waiting cells to draw at once. In a large maze each random cell is a miss in the processor's cache, and
 * the misses of a batch overlap. A batch is so small a share that drawing it early hardly changes the odds.
 */
export function batchSize(waiting: number): number {
  return Math.min(MAX_BATCH, 1 + (waiting >> WAITING_PER_PICK_SHIFT));
}

/** Changes inner walls and tells the listener. It skips `WallMap.setWall`'s boundary check, which costs a division. */
export class Carver {
  readonly walls: WallMap;
  private readonly listener: GenerationListener;
  private nextReport = CELLS_PER_REPORT;

  constructor(walls: WallMap, listener: GenerationListener = {}) {
    this.walls = walls;
    this.listener = listener;
  }

  open(cell: number, heading: Heading): void {
    const { openings, offsets } = this.walls;
    openings[cell] |= OPEN_NORTH << heading;
    openings[cell + offsets[heading]] |= OPEN_NORTH << (heading ^ OPPOSITE);
    this.listener.onStep?.(cell, heading, ABSENT);
  }

  close(cell: number, heading: Heading): void {
    const { openings, offsets } = this.walls;
    openings[cell] &= ~(OPEN_NORTH << heading);
    openings[cell + offsets[heading]] &= ~(OPEN_NORTH << (heading ^ OPPOSITE));
    this.listener.onStep?.(cell, heading, PRESENT);
  }

  reportProgress(cellsDone: number, cellsInAll: number): void {
    if (cellsDone < this.nextReport) return;
    this.nextReport = cellsDone + CELLS_PER_REPORT;
    this.listener.onProgress?.(cellsDone / cellsInAll);
  }
}
