import { type RunOptions, runMaze } from '../hil/run-maze.ts';
import type { Maze } from '../mazes/maze.ts';
import { findMazeFiles, loadMaze } from '../mazes/node/maze-files.ts';
import { solveMaze } from '../mazes/solve.ts';
import type { RunResult } from '../run/record/run-events.ts';
import { publicFolder } from './public-mazes.ts';

export const solvable = (folder: string, isChosen = (_fileIndex: number): boolean => true): Maze[] =>
  findMazeFiles([publicFolder(folder)])
    .filter((_, index) => isChosen(index))
    .map(loadMaze)
    .filter((maze) => solveMaze(maze, 'flood').length !== null);

export async function runAll(mazes: readonly Maze[], options: RunOptions): Promise<RunResult[]> {
  const results: RunResult[] = [];
  for (const maze of mazes) results.push(await runMaze(maze, options));
  return results;
}

export function mean(results: readonly RunResult[], figure: (result: RunResult) => number): number {
  return results.reduce((sum, result) => sum + figure(result), 0) / results.length;
}
