import { EAST, NORTH, SOUTH, WEST } from '../../firmware-logic/maze/compass.ts';
import type { Random } from '../random.ts';
import { HEADINGS, openSides, sidesWhere } from '../sides.ts';
import { type Carver, WALLED_IN } from './carver.ts';

/** The search for the far corner tries the last of these first. */
const AWAY_THEN_TOWARDS = [SOUTH, WEST, NORTH, EAST] as const;

/** Drops blocks of walled-in cells on an open field, and keeps its south-west and north-east corners connected. */
export function placeObstacles(carver: Carver, random: Random, blockedPercent: number): void {
  const { width, height, cellCount } = carver.walls;
  const maxSide = Math.floor(Math.sqrt(Math.min(width, height)));
  const wanted = Math.floor((cellCount * blockedPercent) / 100);
  for (let attempt = 0, blocked = 0; blocked < wanted && attempt < 2 * cellCount; attempt++) {
    const [across, up] = [1 + random.below(maxSide), 1 + random.below(maxSide)];
    const [west, south] = [random.below(width - across + 1), random.below(height - up + 1)];
    const coversCorner = west + south === 0 || west + across + south + up === width + height;
    if (!coversCorner) blocked += placeBlock(carver, south * width + west, across, up);
    carver.reportProgress(Math.min(blocked, wanted), wanted);
  }
  connectCorners(carver);
}

/** Returns how many of its cells were free. */
function placeBlock(carver: Carver, southWest: number, across: number, up: number): number {
  const { walls } = carver;
  let wereFree = 0;
  for (let row = 0; row < up; row++) {
    const rowStart = southWest + row * walls.width;
    for (let cell = rowStart; cell < rowStart + across; cell++) {
      const open = openSides(walls, cell);
      if (open !== 0) wereFree++;
      for (const heading of HEADINGS) if ((open >> heading) & 1) carver.close(cell, heading);
    }
  }
  return wereFree;
}

/** Searches from one corner for the other. Whenever it is shut in, it digs one cell on from the furthest it got. */
function connectCorners(carver: Carver): void {
  const { walls } = carver;
  const isSeen = new Uint8Array(walls.cellCount);
  const stack = new Int32Array(walls.cellCount);
  const advance = (cell: number): number => walls.xOf(cell) + walls.yOf(cell);
  let top = 0;
  const reach = (cell: number): void => {
    if (!isSeen[cell]) stack[top++] = cell;
    isSeen[cell] = 1;
  };
  reach(0);
  for (let furthest = 0; !isSeen[walls.cellCount - 1]; ) {
    const cell = stack[--top];
    if (advance(cell) > advance(furthest)) furthest = cell;
    for (const heading of AWAY_THEN_TOWARDS) {
      if ((openSides(walls, cell) >> heading) & 1) reach(walls.neighbour(cell, heading));
    }
    if (top > 0) continue;
    const isNorthFurther = walls.height - walls.yOf(furthest) > walls.width - walls.xOf(furthest);
    const dug = walls.neighbour(furthest, isNorthFurther ? NORTH : EAST);
    const free = sidesWhere(walls, dug, (next) => next === furthest || walls.openings[next] !== WALLED_IN);
    for (const heading of HEADINGS) if ((free >> heading) & 1) carver.open(dug, heading);
    reach(dug);
  }
}
