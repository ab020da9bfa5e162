import { extname } from 'node:path';
import type { Course } from '../firmware-logic/maze/course.ts';
import { MAZE_EXTENSIONS } from '../mazes/formats/index.ts';
import { courseOf } from '../mazes/maze.ts';
import { loadMaze } from '../mazes/node/maze-files.ts';
import { LearnedMap } from './learned-map.ts';
import { loadRunRecord } from './record/record-files.ts';
import type { RunSettings } from './record/run-events.ts';
import type { RunRecord } from './record/run-record.ts';
import { encodeWalls } from './record/wall-text.ts';

/** What a new drive takes over from an earlier one. */
export interface Resumption {
  readonly course: Course;
  readonly resumed: NonNullable<RunSettings['resumed']>;
  /** Those of the earlier drive, where they are known. */
  readonly settings?: RunSettings;
}

export function resumptionOf({ header, events }: RunRecord): Resumption {
  const learned = new LearnedMap(header);
  for (const event of events) learned.apply(event);
  const resumed = { walls: encodeWalls(learned.map), reachedGoal: learned.reachedGoal };
  return { course: header.course, resumed, settings: header.settings };
}

/** From a run record, or from a maze file, whose walls may be partly unknown. */
export function loadResumption(path: string): Resumption {
  if (!MAZE_EXTENSIONS.includes(extname(path).toLowerCase())) return resumptionOf(loadRunRecord(path));
  const maze = loadMaze(path);
  return { course: courseOf(maze), resumed: { walls: encodeWalls(maze.walls), reachedGoal: false } };
}
