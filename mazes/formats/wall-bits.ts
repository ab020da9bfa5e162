import { InputError } from '../../firmware-logic/input-error.ts';
import { BACK, HEADING_NAMES, type Heading, turned } from '../../firmware-logic/maze/compass.ts';
import { ABSENT, PRESENT, WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { type Maze, unmarkedMaze } from '../maze.ts';
import { ALL_SIDES, openSides } from '../sides.ts';

// Every format but the drawing gives a cell four bits, north 1, east 2, south 4 and west 8, which is `1 << heading`.

/** An unknown wall counts as present. */
export function wallBits(walls: WallMap, x: number, y: number): number {
  return ~openSides(walls, walls.cellAt(x, y)) & ALL_SIDES;
}

/** `bits` runs up each column in turn, as the files do. `where` names the place of one of its entries. */
export function mazeFromWallBits(bits: Uint8Array, height: number, where: (index: number) => string): Maze {
  const walls = new WallMap(bits.length / height, height, PRESENT);
  const indexOffsets = [1, height, -1, -height];
  for (let index = 0; index < bits.length; index++) {
    const x = Math.floor(index / height);
    const y = index % height;
    const cell = walls.cellAt(x, y);
    for (let heading = 0 as Heading; heading < 4; heading++) {
      if ((bits[index] >> heading) & 1) continue;
      if (walls.isBoundary(cell, heading)) {
        throw new InputError(
          `${where(index)}: the ${HEADING_NAMES[heading]} boundary is open at cell ${x},${y}`,
        );
      }
      const back = turned(heading, BACK);
      if ((bits[index + indexOffsets[heading]] >> back) & 1) {
        const other = walls.neighbour(cell, heading);
        throw new InputError(
          `${where(index)}: a wall is stored on one side only: cell ${x},${y} has no ${HEADING_NAMES[heading]} wall, ` +
            `but cell ${walls.xOf(other)},${walls.yOf(other)} (${where(index + indexOffsets[heading])}) has its ${HEADING_NAMES[back]} wall`,
        );
      }
      walls.setWall(cell, heading, ABSENT);
    }
  }
  return unmarkedMaze(walls);
}
