import { createHash } from 'node:crypto';
import { InputError } from '../../firmware-logic/input-error.ts';
import type { Point } from '../../firmware-logic/maze/course.ts';
import { type Maze, withGoal } from '../../mazes/maze.ts';
import { loadMaze } from '../../mazes/node/maze-files.ts';
import { PilotError } from '../../run/pilot.ts';
import type { RunEvent } from '../../run/record/run-events.ts';
import { type RunOptions, runMaze } from '../run-maze.ts';
import type { MazeResult } from './maze-result.ts';

export interface FileOptions extends Omit<RunOptions, 'name' | 'onEvent' | 'port'> {
  /** Overrides every maze's goal. */
  readonly goal?: readonly Point[];
  /** Keeps each maze's run record in its result. */
  readonly keepEvents?: boolean;
}

/** Runs one maze file. A file that cannot be used is a result too, so that the others go on. */
export async function runFile(path: string, options: FileOptions): Promise<MazeResult> {
  try {
    const maze = withGoal(loadMaze(path), options.goal);
    const events: RunEvent[] | undefined = options.keepEvents ? [] : undefined;
    const result = await runMaze(maze, {
      ...options,
      name: path,
      onEvent: events && ((event) => events.push(event)),
    });
    return { maze: path, id: contentId(maze), ...result, ...(events && { events }) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const namesCulprit = error instanceof PilotError || error.message.startsWith(path);
    return {
      maze: path,
      status: 'bad-input',
      message: namesCulprit ? error.message : `${path}: ${error.message}`,
      search: { path: [], moves: 0, turns: 0, seconds: 0, proven: false },
      route: { cells: [], motions: [], seconds: null },
    };
  }
}

/** Baselines are keyed by this, so it must never change. It ignores the file's name and format. */
function contentId({ walls, start, goal }: Maze): string {
  const goalCells = [...new Set(goal.map(([x, y]) => walls.cellAt(x, y)))].sort((a, b) => a - b);
  const course = [walls.width, walls.height, start.x, start.y, start.heading, ...goalCells].join();
  return createHash('sha256').update(`${course};`).update(walls.openings).digest('hex').slice(0, 16);
}
