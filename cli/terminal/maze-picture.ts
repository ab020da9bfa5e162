import { styleText } from 'node:util';
import { EAST, type Heading, NORTH } from '../../firmware-logic/maze/compass.ts';
import type { Course, Point, Pose } from '../../firmware-logic/maze/course.ts';
import { PRESENT, UNKNOWN, type WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { UNREACHED } from '../../firmware-logic/search/flood.ts';

export interface Scene {
  readonly course: Course;
  readonly map: WallMap;
  readonly mouse?: Pose;
  readonly distances?: Int32Array;
  readonly route?: readonly Point[];
}

/** A part of the maze, in cells. */
export interface Viewport {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const ARROWS = ['▲', '▶', '▼', '◀'];
const CELL_COLUMNS = 4;
const CELL_ROWS = 2;

/** As much of the maze as a terminal of this size holds, round a cell. */
export function viewportAround(
  { width, height }: Course,
  centre: Pose,
  columns: number,
  rows: number,
): Viewport {
  const span = (cells: number, room: number, middle: number): [first: number, count: number] => {
    const count = Math.max(1, Math.min(cells, Math.floor(room)));
    return [Math.max(0, Math.min(cells - count, middle - (count >> 1))), count];
  };
  const [x, shownWidth] = span(width, (columns - 1) / CELL_COLUMNS, centre.x);
  const [y, shownHeight] = span(height, (rows - 1) / CELL_ROWS, centre.y);
  return { x, y, width: shownWidth, height: shownHeight };
}

/** The lines of a picture of what the mouse knows. Unknown walls are dots. */
export function drawScene({ course, map, mouse, distances, route = [] }: Scene, view: Viewport): string[] {
  const goal = new Set(course.goal.map(([x, y]) => map.cellAt(x, y)));
  const onRoute = new Set(route.map(([x, y]) => map.cellAt(x, y)));
  const wall = (x: number, y: number, heading: Heading, solid: string, unknown: string): string => {
    const state = map.contains(x, y) ? map.wall(map.cellAt(x, y), heading) : PRESENT;
    if (state === PRESENT) return styleText('red', solid);
    return state === UNKNOWN ? styleText('gray', unknown) : ' '.repeat(solid.length);
  };
  const inside = (x: number, y: number): string => {
    const cell = map.cellAt(x, y);
    if (mouse?.x === x && mouse.y === y) return styleText(['bold', 'yellow'], ` ${ARROWS[mouse.heading]} `);
    if (goal.has(cell)) return styleText(['bold', 'green'], ' G ');
    if (onRoute.has(cell)) return styleText(['bold', 'cyan'], ' ● ');
    const distance = distances?.[cell] ?? UNREACHED;
    if (distance === UNREACHED) return '   ';
    const digits = (distance < 100 ? `${distance} ` : `${distance}`).padStart(3).slice(-3);
    return map.hasUnknownWall(cell) ? styleText('gray', digits) : digits;
  };
  const columns = Array.from({ length: view.width }, (_, index) => view.x + index);
  const wallsAbove = (y: number): string =>
    `+${columns.map((x) => `${wall(x, y, NORTH, '━━━', ' · ')}+`).join('')}`;
  const lines: string[] = [];
  for (let y = view.y + view.height - 1; y >= view.y; y--) {
    const cells = columns.map((x) => inside(x, y) + wall(x, y, EAST, '┃', '·'));
    lines.push(wallsAbove(y), wall(view.x - 1, y, EAST, '┃', '·') + cells.join(''));
  }
  return [...lines, wallsAbove(view.y - 1)];
}
