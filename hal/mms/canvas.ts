import type { Course } from '../../firmware-logic/course.ts';
import type { Drawing } from './requests.ts';

/** What a program has drawn. Most programs rewrite every cell at every step, and little of that is news. */
export class Canvas {
  private readonly course: Course;
  private readonly colours = new Map<number, string | undefined>();
  private readonly texts = new Map<number, string | undefined>();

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
    const [x, y] = args.map(Number);
    if (x < 0 || x >= width || y < 0 || y >= height) return false;
    if (command.endsWith('Wall')) return true;
    const before = layer.get(y * width + x);
    layer.set(y * width + x, args[2]);
    return before !== args[2];
  }
}
