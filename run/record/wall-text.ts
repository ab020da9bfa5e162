import { InputError } from '../../firmware-logic/input-error.ts';
import { EAST, NORTH } from '../../firmware-logic/maze/compass.ts';
import type { Course } from '../../firmware-logic/maze/course.ts';
import { WallMap, type WallState } from '../../firmware-logic/maze/wall-map.ts';
import type { EarlierRun } from '../../firmware-logic/state.ts';
import type { RunSettings } from './run-events.ts';

/** One digit a cell, in cell order: three times the state of its north wall, plus that of its east wall. */
export function encodeWalls(map: WallMap): string {
  let digits = '';
  for (let cell = 0; cell < map.cellCount; cell++) digits += 3 * map.wall(cell, NORTH) + map.wall(cell, EAST);
  return digits;
}

export function decodeWalls(digits: string, width: number, height: number): WallMap {
  const map = new WallMap(width, height);
  if (digits.length !== map.cellCount || /[^0-8]/.test(digits)) {
    throw new InputError(
      `the walls of a ${width}×${height} maze must be ${map.cellCount} digits from 0 to 8`,
    );
  }
  for (let cell = 0; cell < map.cellCount; cell++) {
    const digit = Number(digits[cell]);
    map.setWall(cell, NORTH, Math.floor(digit / 3) as WallState);
    map.setWall(cell, EAST, (digit % 3) as WallState);
  }
  return map;
}

export function decodeEarlierRun(
  { resumed }: Pick<RunSettings, 'resumed'>,
  { width, height }: Course,
): EarlierRun | undefined {
  if (!resumed) return undefined;
  const { walls, driven, reachedGoal, wary } = resumed;
  const map = decodeWalls(walls, width, height);
  return {
    map,
    driven: driven === undefined ? undefined : decodeWalls(driven, width, height),
    reachedGoal,
    wary,
  };
}
