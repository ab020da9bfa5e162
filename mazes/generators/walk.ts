import { EAST, NORTH, SOUTH, WEST } from '../../firmware-logic/compass.ts';
import type { Random } from '../random.ts';
import { randomSide } from '../sides.ts';
import { type Carver, WALLED_IN } from './carver.ts';

/** A rectangle of cells, with its edges included. */
export interface Area {
  readonly west: number;
  readonly south: number;
  readonly east: number;
  readonly north: number;
}

// A place is `y << 16 | x`, which gives both coordinates without a division.
const Y_SHIFT = 16;
const X_MASK = 0xffff;
const PLACE_OFFSETS = Int32Array.of(1 << Y_SHIFT, 1, -(1 << Y_SHIFT), -1);

/** Turns areas of walled-in cells into perfect mazes by random walks. It reads and writes nothing outside the area. */
export class Walker {
  private readonly carver: Carver;
  /** Maze cells that had an unvisited neighbour when last looked at. */
  private readonly restarts: Int32Array;
  private cellsDone = 0;

  constructor(carver: Carver, maxAreaCells: number) {
    this.carver = carver;
    this.restarts = new Int32Array(maxAreaCells);
  }

  carve(area: Area, random: Random, maxWalkMoves = this.restarts.length): void {
    const { carver, restarts } = this;
    const { width, cellCount } = carver.walls;
    const x = area.west + random.below(area.east - area.west + 1);
    const y = area.south + random.below(area.north - area.south + 1);
    restarts[0] = (y << Y_SHIFT) | x;
    // Each turn of the loop adds a cell to the maze or drops one from the list, so the time is linear.
    for (let count = 1; count > 0; ) {
      const taken = random.below(count);
      let place = restarts[taken];
      restarts[taken] = restarts[--count];
      const walkStart = count;
      let sides = this.unvisitedSides(place, area);
      if (sides === 0) continue;
      restarts[count++] = place;
      for (let moves = 0; sides !== 0 && moves < maxWalkMoves; moves++) {
        const heading = randomSide(sides, random);
        carver.open((place >> Y_SHIFT) * width + (place & X_MASK), heading);
        place += PLACE_OFFSETS[heading];
        restarts[count++] = place;
        sides = this.unvisitedSides(place, area);
      }
      this.cellsDone += count - walkStart - 1;
      count = this.dropEnclosed(walkStart, count, area);
      carver.reportProgress(this.cellsDone, cellCount);
    }
  }

  /** Most cells of a walk are enclosed by its end. Dropping them while they are in the cache saves a miss each later. */
  private dropEnclosed(from: number, to: number, area: Area): number {
    let kept = from;
    for (let index = from; index < to; index++) {
      const place = this.restarts[index];
      this.restarts[kept] = place;
      kept += Number(this.unvisitedSides(place, area) !== 0);
    }
    return kept;
  }

  private unvisitedSides(place: number, area: Area): number {
    const { openings, width } = this.carver.walls;
    const x = place & X_MASK;
    const y = place >> Y_SHIFT;
    const cell = y * width + x;
    return (
      (y < area.north ? Number(openings[cell + width] === WALLED_IN) << NORTH : 0) |
      (x < area.east ? Number(openings[cell + 1] === WALLED_IN) << EAST : 0) |
      (y > area.south ? Number(openings[cell - width] === WALLED_IN) << SOUTH : 0) |
      (x > area.west ? Number(openings[cell - 1] === WALLED_IN) << WEST : 0)
    );
  }
}

export function carveWalk(carver: Carver, random: Random, maxWalkMoves?: number): void {
  const { width, height, cellCount } = carver.walls;
  new Walker(carver, cellCount).carve(
    { west: 0, south: 0, east: width - 1, north: height - 1 },
    random,
    maxWalkMoves,
  );
}
