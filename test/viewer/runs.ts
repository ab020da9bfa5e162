import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runMaze } from '../../hil/run-maze.ts';
import { bundledMazesFolder } from '../../mazes/node/maze-files.ts';
import { scratchFolder } from '../support/cli.ts';

export const DEMO = join(bundledMazesFolder(), 'demo.txt');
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
