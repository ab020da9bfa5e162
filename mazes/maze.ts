import type { Course, Point, Pose } from '../firmware-logic/course.ts';
import type { WallMap } from '../firmware-logic/wall-map.ts';

export interface Maze {
  /** A simulation takes an unknown wall for a present one. */
  readonly walls: WallMap;
  readonly start: Pose;
  readonly goal: readonly Point[];
  /** Nobody named a goal, so it is the centre. */
  readonly goalIsDefault?: boolean;
}

/** The maze without its walls. */
export function courseOf({ walls, start, goal }: Maze): Course {
  return { width: walls.width, height: walls.height, start, goal };
}
