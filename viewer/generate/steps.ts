import type { Heading } from '../../firmware-logic/maze/compass.ts';
import { WallMap, type WallState } from '../../firmware-logic/maze/wall-map.ts';
import { initialWallState, type MazeRecipe } from '../../mazes/generators/index.ts';

// A step is one number, since a large maze takes millions: its cell, its heading, and whether a wall is left there.
const CELL_SHIFT = 3;
const HEADING_SHIFT = 1;

/** Cells are tinted by when they were last worked on, in this many bands. One more tint marks the latest. */
export const AGE_BANDS = 24;
const LATEST_TINT = AGE_BANDS + 1;
const LATEST_SHARE = 0.004;

export class StepList {
  private steps = new Int32Array(1024);
  private count = 0;

  add(cell: number, heading: Heading, state: WallState): void {
    if (this.count === this.steps.length) {
      const larger = new Int32Array(2 * this.count);
      larger.set(this.steps);
      this.steps = larger;
    }
    this.steps[this.count++] = (cell << CELL_SHIFT) | (heading << HEADING_SHIFT) | state;
  }

  packed(): Int32Array {
    return this.steps.slice(0, this.count);
  }
}

/** A maze as it stood after any number of its generator's steps. */
export class Construction {
  readonly walls: WallMap;
  readonly tints: Uint8Array;
  readonly steps: Int32Array;
  private readonly initialState: WallState;
  private done = 0;

  constructor({ kind, width, height }: MazeRecipe, steps: Int32Array) {
    this.initialState = initialWallState(kind);
    this.walls = new WallMap(width, height, this.initialState);
    this.tints = new Uint8Array(this.walls.cellCount);
    this.steps = steps;
  }

  seek(count: number): void {
    const { walls, steps, tints } = this;
    if (count < this.done) {
      walls.fill(this.initialState);
      tints.fill(0);
      this.done = 0;
    }
    const latestCount = Math.ceil(steps.length * LATEST_SHARE);
    const firstLatest = count === steps.length ? count : count - latestCount;
    // The steps that were the latest are gone over again, to give them their lasting tint.
    for (let index = Math.max(0, this.done - latestCount); index < count; index++) {
      const cell = steps[index] >> CELL_SHIFT;
      const heading = ((steps[index] >> HEADING_SHIFT) & 3) as Heading;
      const tint = index >= firstLatest ? LATEST_TINT : 1 + Math.floor((index * AGE_BANDS) / steps.length);
      walls.setWall(cell, heading, (steps[index] & 1) as WallState);
      tints[cell] = tints[walls.neighbour(cell, heading)] = tint;
    }
    this.done = count;
  }
}
