import { EAST, type Heading, NORTH } from '../../firmware-logic/maze/compass.ts';
import { PRESENT, type WallMap } from '../../firmware-logic/maze/wall-map.ts';
import type { Random } from '../random.ts';
import { isDeadEnd, openSides, randomSide, sidesWhere } from '../sides.ts';
import { type Carver, WALLED_IN } from './carver.ts';

/** Takes out that share of the standing inner walls, to the nearest wall, each as likely as any other. */
export function removeWalls(carver: Carver, random: Random, percent: number): void {
  let standing = 0;
  forEachInnerWall(carver.walls, () => standing++);
  let wanted = Math.round((standing * percent) / 100);
  // Selection sampling gives the exact number in one pass, without a list of the walls.
  forEachInnerWall(carver.walls, (cell, heading) => {
    if (random.below(standing--) >= wanted) return;
    carver.open(cell, heading);
    wanted--;
  });
}

function forEachInnerWall(walls: WallMap, action: (cell: number, heading: Heading) => void): void {
  for (let y = 0, cell = 0; y < walls.height; y++) {
    for (let x = 0; x < walls.width; x++, cell++) {
      if (y + 1 < walls.height && walls.wall(cell, NORTH) === PRESENT) action(cell, NORTH);
      if (x + 1 < walls.width && walls.wall(cell, EAST) === PRESENT) action(cell, EAST);
    }
  }
}

/** Opens `count` dead ends, or as many as there are. The start, which contests want closed, is the last to go. */
export function removeDeadEnds(carver: Carver, random: Random, count: number, start: number): void {
  const { walls } = carver;
  const deadEnds = new Int32Array(walls.cellCount);
  let listed = 0;
  for (let cell = 0; cell < walls.cellCount; cell++) {
    if (cell === start || !isDeadEnd(walls, cell)) continue;
    // Each newcomer swaps with a random entry, which shuffles the list as it grows.
    const slot = random.below(listed + 1);
    deadEnds[listed++] = deadEnds[slot];
    deadEnds[slot] = cell;
  }
  let left = count;
  const open = (cell: number, mayJoinTwo: boolean): void => {
    if (left <= 0 || !isDeadEnd(walls, cell)) return;
    const isFit = (next: number): boolean =>
      walls.openings[next] !== WALLED_IN && (mayJoinTwo || !isDeadEnd(walls, next));
    const sides = sidesWhere(walls, cell, isFit) & ~openSides(walls, cell);
    if (sides === 0) return;
    const heading = randomSide(sides, random);
    left -= isDeadEnd(walls, walls.neighbour(cell, heading)) ? 2 : 1;
    carver.open(cell, heading);
  };
  // A wall between two dead ends opens both at once, so such walls wait until no others are left.
  for (const mayJoinTwo of [false, true]) {
    for (const cell of deadEnds.subarray(0, listed)) open(cell, mayJoinTwo);
  }
  open(start, true);
}
