import { EAST, NORTH } from '../../firmware-logic/maze/compass.ts';
import type { Point } from '../../firmware-logic/maze/course.ts';
import type { Maze } from '../maze.ts';

const PITCH = 4;
const [POST, SPACE, NEWLINE, START, GOAL, ROUTE] = new TextEncoder().encode('o \nSG*');
// By `WallState`.
const WALL_MIDDLES = new TextEncoder().encode(' -.');
const WALL_ENDS = new TextEncoder().encode(' - ');
const UPRIGHTS = new TextEncoder().encode(' |.');

/** The drawing as bytes, which is how the largest mazes are saved without ever becoming a string. */
export function drawingBytes(
  { walls, start, goal, goalIsDefault }: Maze,
  route: Iterable<Point> = [],
): Uint8Array {
  const { width, height } = walls;
  const lineLength = width * PITCH + 2;
  const bytes = new Uint8Array(lineLength * (2 * height + 1)).fill(SPACE);
  const centreOf = (x: number, y: number): number =>
    (2 * (height - y) - 1) * lineLength + x * PITCH + PITCH / 2;
  for (let y = 0; y < height; y++) {
    for (let x = 0, centre = centreOf(0, y); x < width; x++, centre += PITCH) {
      const north = walls.wall(y * width + x, NORTH);
      const above = centre - lineLength;
      bytes[above - 1] = bytes[above + 1] = WALL_ENDS[north];
      bytes[above] = WALL_MIDDLES[north];
      bytes[above + 2] = POST;
      bytes[centre + 2] = UPRIGHTS[walls.wall(y * width + x, EAST)];
    }
  }
  for (let line = 0; line < 2 * height; line++) {
    bytes[line * lineLength] = line % 2 === 0 ? POST : UPRIGHTS[1];
    bytes[(line + 1) * lineLength - 1] = NEWLINE;
  }
  // The south boundary looks like the north one.
  bytes.copyWithin(2 * height * lineLength, 0, lineLength);
  for (const [x, y] of route) bytes[centreOf(x, y)] = ROUTE;
  if (!goalIsDefault) for (const [x, y] of goal) bytes[centreOf(x, y)] = GOAL;
  const startAt = centreOf(start.x, start.y);
  bytes[bytes[startAt] === GOAL ? startAt - 1 : startAt] = START;
  return bytes;
}

/** The text drawing of a maze, with a `*` in each cell of `route`. A goal that nobody named is left unmarked. */
export function drawMaze(maze: Maze, route: Iterable<Point> = []): string {
  return new TextDecoder().decode(drawingBytes(maze, route));
}
