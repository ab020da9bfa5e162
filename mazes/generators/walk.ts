import type { Heading } from '../../firmware-logic/maze/compass.ts';
import type { Random } from '../random.ts';
import { hasSides, randomSide } from '../sides.ts';
import { batchSize, type Carver } from './carver.ts';
import { Unvisited } from './unvisited.ts';

/** A rectangle of cells. */
export interface Area {
  readonly west: number;
  readonly south: number;
  readonly width: number;
  readonly height: number;
}

// A place is `y << 16 | x`, counted from 1 within the area. It gives both coordinates without a division.
const Y_SHIFT = 16;
const X_MASK = 0xffff;
const PLACE_OFFSETS = Int32Array.of(1 << Y_SHIFT, 1, -(1 << Y_SHIFT), -1);

const MAX_PENDING_MOVES = 1024;

/** Turns areas of walled-in cells into perfect mazes by random walks. It touches no cell outside the area. */
export class Walker {
  private readonly carver: Carver;
  private readonly maxWalkMoves: number;
  private readonly unvisited: Unvisited;
  /** Maze cells that had an unvisited neighbour when last looked at. */
  private readonly restarts: Int32Array;
  private readonly batch: Int32Array;
  /** Moves whose walls are still to be opened, as `4 * cell + heading`. In one loop, their cache misses overlap. */
  private readonly pending = new Int32Array(MAX_PENDING_MOVES);
  private pendingCount = 0;
  private cellsDone = 0;

  constructor(carver: Carver, maxWidth: number, maxHeight: number, maxWalkMoves = maxWidth * maxHeight) {
    this.carver = carver;
    this.maxWalkMoves = maxWalkMoves;
    this.unvisited = new Unvisited(maxWidth, maxHeight);
    this.restarts = new Int32Array(maxWidth * maxHeight);
    this.batch = new Int32Array(batchSize(this.restarts.length));
  }

  carve(area: Area, random: Random): void {
    const { carver, restarts, batch } = this;
    const cellBeforeArea = carver.walls.cellAt(area.west - 1, area.south - 1);
    const [x, y] = [1 + random.below(area.width), 1 + random.below(area.height)];
    this.unvisited.fill(area.width, area.height);
    this.unvisited.visit(x, y);
    restarts[0] = (y << Y_SHIFT) | x;
    // Each cell drawn adds a cell to the maze or leaves the list for good, so the time is linear.
    for (let count = 1; count > 0; ) {
      const drawn = batchSize(count);
      for (let index = 0; index < drawn; index++) batch[index] = random.below(count - index);
      for (let index = 0; index < drawn; index++) {
        const taken = batch[index];
        batch[index] = restarts[taken];
        restarts[taken] = restarts[--count];
      }
      for (let index = 0; index < drawn; index++)
        this.unvisited.preload(batch[index] & X_MASK, batch[index] >> Y_SHIFT);
      const kept = this.dropEnclosed(batch, 0, drawn);
      for (let index = 0; index < kept; index++) {
        const end = this.walk(batch[index], count, cellBeforeArea, random);
        // Many cells of a walk are enclosed by its end, and now they are still in the cache.
        count = this.dropEnclosed(restarts, count, end);
      }
    }
    this.openPending();
  }

  /** Lists the walk's places in `restarts` from `count` on, and returns the new count. */
  private walk(from: number, count: number, cellBeforeArea: number, random: Random): number {
    const { carver, restarts, unvisited } = this;
    let moves = 0;
    restarts[count] = from;
    for (let place = from; moves < this.maxWalkMoves; ) {
      const sides = unvisited.sides(place & X_MASK, place >> Y_SHIFT);
      if (sides === 0) break;
      const heading = randomSide(sides, random);
      const cell = cellBeforeArea + carver.walls.cellAt(place & X_MASK, place >> Y_SHIFT);
      this.pending[this.pendingCount++] = 4 * cell + heading;
      if (this.pendingCount === MAX_PENDING_MOVES) this.openPending();
      place += PLACE_OFFSETS[heading];
      unvisited.visit(place & X_MASK, place >> Y_SHIFT);
      restarts[count + ++moves] = place;
    }
    return count + moves + 1;
  }

  private openPending(): void {
    const { carver, pending, pendingCount } = this;
    for (let index = 0; index < pendingCount; index++)
      carver.open(pending[index] >> 2, (pending[index] & 3) as Heading);
    this.pendingCount = 0;
    this.cellsDone += pendingCount;
    carver.reportProgress(this.cellsDone, carver.walls.cellCount);
  }

  /** Closes the gaps that the dropped places leave, without a branch, and returns the new end. */
  private dropEnclosed(places: Int32Array, from: number, to: number): number {
    let kept = from;
    for (let index = from; index < to; index++) {
      const place = places[index];
      places[kept] = place;
      kept += hasSides(this.unvisited.sides(place & X_MASK, place >> Y_SHIFT));
    }
    return kept;
  }
}

export function carveWalk(carver: Carver, random: Random, maxWalkMoves?: number): void {
  const { width, height } = carver.walls;
  new Walker(carver, width, height, maxWalkMoves).carve({ west: 0, south: 0, width, height }, random);
}
