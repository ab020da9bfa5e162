import { EAST, NORTH } from '../../firmware-logic/maze/compass.ts';
import { PRESENT, UNKNOWN, type WallMap } from '../../firmware-logic/maze/wall-map.ts';
import type { Palette } from './palette.ts';
import type { WallLayer } from './scene.ts';

export interface Area {
  readonly west: number;
  readonly east: number;
  readonly south: number;
  readonly north: number;
}

export const FAINT_THICKNESS = 0.6;

export function layersOf(walls: WallMap, palette: Palette): WallLayer[] {
  return [
    {
      has: (cell, heading) => walls.wall(cell, heading) === UNKNOWN,
      colour: palette.faintWall,
      thickness: FAINT_THICKNESS,
    },
    { has: (cell, heading) => walls.wall(cell, heading) === PRESENT, colour: palette.wall },
  ];
}

/** Visits each unbroken stretch of `from` ≤ n < `to` that passes the test. */
export function eachRun(
  from: number,
  to: number,
  test: (at: number) => boolean,
  visit: (first: number, end: number) => void,
): void {
  for (let at = from; at < to; at++) {
    const first = at;
    while (at < to && test(at)) at++;
    if (at > first) visit(first, at);
  }
}

/** Visits a layer's walls in an area as straight lines from post to post, each as long as it can be. */
export function eachWallRun(
  layer: WallLayer,
  mazeWidth: number,
  { west, east, south, north }: Area,
  visit: (west: number, south: number, east: number, north: number) => void,
): void {
  for (let y = south; y < north; y++) {
    const hasNorth = (x: number): boolean => layer.has(y * mazeWidth + x, NORTH);
    eachRun(west, east, hasNorth, (first, end) => visit(first, y + 1, end, y + 1));
  }
  for (let x = west; x < east; x++) {
    const hasEast = (y: number): boolean => layer.has(y * mazeWidth + x, EAST);
    eachRun(south, north, hasEast, (first, end) => visit(x + 1, first, x + 1, end));
  }
}
