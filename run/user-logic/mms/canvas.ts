import type { Course } from '../../../firmware-logic/maze/course.ts';
import { STEP_X, STEP_Y } from '../../../firmware-logic/planner/lattice.ts';
import type { Drawing } from './requests.ts';

/** Marks by their point on the half-cell lattice, where both sides of a wall are one. */
type Layer = Map<number, string | undefined>;

/** What a program has drawn. Many programs redraw the whole maze at every step, and little of that is news. */
export class Canvas {
  private readonly course: Course;
  private readonly colours: Layer = new Map();
  private readonly texts: Layer = new Map();
  private readonly walls: Layer = new Map();

  constructor(course: Course) {
    this.course = course;
  }

  /** Tells whether the drawing may have changed anything. As in mms, one outside the maze does not. */
  apply({ command, args }: Drawing): boolean {
    const layer = command.endsWith('Color') ? this.colours : this.texts;
    if (args.length === 0) {
      const wasDrawnOn = layer.size > 0;
      layer.clear();
      return wasDrawnOn;
    }
    const { width, height } = this.course;
    const [x, y] = [Number(args[0]), Number(args[1])];
    if (x < 0 || x >= width || y < 0 || y >= height) return false;
    const latticeWidth = 2 * width + 1;
    const centre = (2 * y + 1) * latticeWidth + 2 * x + 1;
    if (!command.endsWith('Wall')) return mark(layer, centre, args[2]);
    const direction = 2 * 'nesw'.indexOf(args[2]);
    const edge = centre + STEP_Y[direction] * latticeWidth + STEP_X[direction];
    return mark(this.walls, edge, command === 'setWall' ? 'wall' : undefined);
  }
}

function mark(layer: Layer, point: number, value: string | undefined): boolean {
  const before = layer.get(point);
  layer.set(point, value);
  return before !== value;
}
