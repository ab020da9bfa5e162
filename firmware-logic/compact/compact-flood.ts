import { InputError } from '../input-error.ts';
import type { CellSet } from '../maze/cell-set.ts';
import type { Heading } from '../maze/compass.ts';
import { type Assumption, UNKNOWN_IS_OPEN, type WallMap } from '../maze/wall-map.ts';
import { type NOWHERE, wayDownhill } from '../search/flood.ts';

/** Up to this size, a cell's number and a distance each fit one byte. */
export const MAX_COMPACT_SIDE = 16;

/** The distance that every cell has until the flood gets there. */
const DRY = 255;

const floods = new WeakMap<WallMap, CompactFlood>();

/** Flood fill in two bytes a cell: the number of moves from every cell to the nearest target. */
export class CompactFlood {
  /** Meaningful where `reaches` is true. */
  readonly distances: Uint8Array;
  /** The targets, and then the other cells in the order in which the flood reached them. */
  readonly queue: Uint8Array;
  /** How many cells the flood reached, or before it spreads, how many targets it has. */
  size = 0;
  private readonly map: WallMap;
  private assumption: Assumption = UNKNOWN_IS_OPEN;

  /** A Nano has room for only one flood, so the mouse and its strategy share it. */
  static of(map: WallMap): CompactFlood {
    const flood = floods.get(map) ?? new CompactFlood(map);
    floods.set(map, flood);
    return flood;
  }

  private constructor(map: WallMap) {
    if (Math.max(map.width, map.height) > MAX_COMPACT_SIDE) {
      throw new InputError(
        `the compact mouse explores mazes of up to ${MAX_COMPACT_SIDE}×${MAX_COMPACT_SIDE}, not ${map.width}×${map.height}`,
      );
    }
    this.map = map;
    this.distances = new Uint8Array(map.cellCount);
    this.queue = new Uint8Array(map.cellCount);
  }

  fill(targets: CellSet, assumption: Assumption): void {
    this.clearTargets();
    for (let index = 0; index < targets.cells.length; index++) this.addTarget(targets.cells[index]);
    this.spread(assumption);
  }

  /** The distances stay as they are until `spread`, so the next targets can be chosen by them. */
  clearTargets(): void {
    this.size = 0;
  }

  addTarget(cell: number): void {
    for (let index = 0; index < this.size; index++) if (this.queue[index] === cell) return;
    this.queue[this.size++] = cell;
  }

  spread(assumption: Assumption): void {
    const { distances, queue, map } = this;
    let size = this.size;
    distances.fill(DRY);
    for (let index = 0; index < size; index++) distances[queue[index]] = 0;
    for (let index = 0; index < size; index++) {
      const cell = queue[index];
      // One bit for each heading by which the cell can be left.
      let exits = (map.openings[cell] >> assumption) & 0b1111;
      for (let heading = 0; heading < 4; heading++, exits >>= 1) {
        if ((exits & 1) === 0) continue;
        const next = map.neighbour(cell, heading as Heading);
        if (distances[next] !== DRY) continue;
        distances[next] = distances[cell] + 1;
        queue[size++] = next;
      }
    }
    this.size = size;
    this.assumption = assumption;
  }

  reaches(cell: number): boolean {
    // The far end of one passage through all 256 cells really is 255 moves away.
    return this.distances[cell] !== DRY || this.size === this.queue.length;
  }

  /** The way to a neighbour that is nearer to a target, or `NOWHERE` on a target and where none can be reached. */
  downhill(cell: number, facing: Heading): Heading | typeof NOWHERE {
    return wayDownhill(this.map, this.assumption, this.distances, cell, facing);
  }
}
