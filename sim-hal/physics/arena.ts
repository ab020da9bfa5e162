import { SOUTH, WEST } from '../../firmware-logic/maze/compass.ts';
import { UNKNOWN_IS_WALL, type WallMap } from '../../firmware-logic/maze/wall-map.ts';

export const CELL_MM = 180;
export const WALL_MM = 12;

/** Where the robot's axle is, from the centre of the south-west post. The heading is clockwise from north. */
export interface Placement {
  xMm: number;
  yMm: number;
  headingRad: number;
}

export interface Hit {
  readonly distanceMm: number;
  /** 1 for a surface that is met square on. */
  readonly cosineOfIncidence: number;
}

/**
 * A classic maze as solid shapes. It is a grid of tiles whose rows and columns are by turns as thin as a wall and
 * as wide as a passage, so that every tile is wholly a post, a wall or floor.
 */
export class Arena {
  private readonly walls: WallMap;

  constructor(walls: WallMap) {
    this.walls = walls;
  }

  isSolid(column: number, row: number): boolean {
    const { walls } = this;
    if (column < 0 || row < 0 || column > 2 * walls.width || row > 2 * walls.height) return false;
    if (isPost(column, row)) return true;
    if (column & row & 1) return false;
    const x = column >> 1;
    const y = row >> 1;
    if (!walls.contains(x, y)) return true;
    return !walls.canPass(walls.cellAt(x, y), column & 1 ? SOUTH : WEST, UNKNOWN_IS_WALL);
  }

  /** The first surface that a ray meets within about `rangeMm`. */
  cast(xMm: number, yMm: number, headingRad: number, rangeMm: number): Hit | undefined {
    const east = Math.sin(headingRad);
    const north = Math.cos(headingRad);
    let column = tileAt(xMm);
    let row = tileAt(yMm);
    if (this.isSolid(column, row)) return { distanceMm: 0, cosineOfIncidence: 1 };
    for (let distanceMm = 0; distanceMm < rangeMm; ) {
      const toColumnMm = Math.abs((tileStartMm(east > 0 ? column + 1 : column) - xMm) / east);
      const toRowMm = Math.abs((tileStartMm(north > 0 ? row + 1 : row) - yMm) / north);
      const entersColumn = toColumnMm < toRowMm;
      if (entersColumn) column += Math.sign(east);
      else row += Math.sign(north);
      distanceMm = entersColumn ? toColumnMm : toRowMm;
      if (this.isSolid(column, row))
        return { distanceMm, cosineOfIncidence: Math.abs(entersColumn ? east : north) };
    }
    return undefined;
  }
}

export function isPost(column: number, row: number): boolean {
  return ((column | row) & 1) === 0;
}

export function tileAt(mm: number): number {
  const cell = Math.floor((mm + WALL_MM / 2) / CELL_MM);
  return 2 * cell + Number(mm - cell * CELL_MM >= WALL_MM / 2);
}

export function tileStartMm(tile: number): number {
  return (tile >> 1) * CELL_MM + (tile & 1 ? WALL_MM / 2 : -WALL_MM / 2);
}
