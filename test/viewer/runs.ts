import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runMaze } from '../../hil/run-maze.ts';
import { bundledMazesFolder } from '../../mazes/node/maze-files.ts';
import { micromouse, scratchFolder } from '../support/cli.ts';

export const DEMO = join(bundledMazesFolder(), 'demo.txt');
export const CLASSICS = [1, 2, 3, 4, 5, 6, 7, 8].map((number) =>
  join(bundledMazesFolder(), `classic-${number}.txt`),
);
export const PRACTICE = join(bundledMazesFolder(), 'practice-5x5.txt');

export async function recorded(maze, options = {}) {
  const events = [];
  const result = await runMaze(maze, { ...options, onEvent: (event) => events.push(event) });
  return { events, result };
}

export function recordFile(events) {
  const path = join(scratchFolder(), 'run.jsonl');
  writeFileSync(path, events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  return path;
}

/** The address of the report that `regress` writes with these arguments. */
export async function reportFile(args) {
  const path = join(scratchFolder(), 'report.html');
  await micromouse(['regress', ...args, '--html', path]);
  return pathToFileURL(path).href;
}
