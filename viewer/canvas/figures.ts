import type { Point, Pose } from '../../firmware-logic/course.ts';
import type { Maze } from '../../mazes/maze.ts';
import type { Palette } from './palette.ts';
import type { FigurePart, Placement } from './pen.ts';

// The canvas, the legend and the SVG export all draw these. The start and the goal differ in shape as well as colour.

/** A circle inside one of the other winding is a hole. */
function circle(radius: number, winding: 0 | 1 = 0): string {
  const half = `A${radius} ${radius} 0 0 ${winding} 0`;
  return `M0 ${-radius}${half} ${radius}${half} ${-radius}`;
}

function disc(radius: number, fill: string): FigurePart {
  return { path: circle(radius), fill };
}

export function ringFigure(fill: string): FigurePart[] {
  return [{ path: circle(0.45) + circle(0.38, 1), fill }];
}

export function startFigure({ start, floor }: Palette): FigurePart[] {
  return [
    { path: 'M0 -.42L.37 .37L0 .2L-.37 .37Z', fill: floor },
    { path: 'M0 -.31L.27 .27L0 .14L-.27 .27Z', fill: start },
  ];
}

export function goalFigure({ goal, floor }: Palette): FigurePart[] {
  return [disc(0.37, floor), disc(0.32, goal), disc(0.22, floor), disc(0.12, goal)];
}

export function mouseFigure({ mouse, wall, floor }: Palette): FigurePart[] {
  return [
    { path: 'M-.27 .33V-.1A.27 .29 0 0 1 .27 -.1V.33Z', fill: floor },
    { path: 'M-.3 -.03h.6v.28h-.6Z', fill: wall },
    { path: 'M-.22 .29V-.1A.22 .24 0 0 1 .22 -.1V.29Z', fill: mouse },
    { path: 'M0 -.23L.11 -.02L0 -.07L-.11 -.02Z', fill: '#1b2230' },
  ];
}

/** In the centre of the cell. */
export function placementOf({ x, y, heading }: Pose): Placement {
  return { x: x + 0.5, y: y + 0.5, angle: (heading * Math.PI) / 2 };
}

/** One target in the middle of a rectangular goal, and otherwise one in each cell. */
export function goalPlacements({ goal }: Maze): Placement[] {
  const [xs, ys] = [0, 1].map((axis) => Int32Array.from(goal, (point) => point[axis]).sort());
  const last = goal.length - 1;
  const isRectangle = (xs[last] - xs[0] + 1) * (ys[last] - ys[0] + 1) === goal.length;
  const centres: readonly Point[] = isRectangle ? [[(xs[0] + xs[last]) / 2, (ys[0] + ys[last]) / 2]] : goal;
  return centres.map(([x, y]) => ({ x: x + 0.5, y: y + 0.5, angle: 0 }));
}
