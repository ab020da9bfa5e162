import { runMaze } from '../hil/run-maze.ts';
import type { RunResult } from '../run/record/run-events.ts';
import { printFigure } from './maze-measures.ts';
import { mean, runAll, solvable } from './public-runs.ts';

const MAZES = 20;

const classic = solvable('classic');
const mazes = Array.from(
  { length: MAZES },
  (_, index) => classic[Math.floor((index * classic.length) / MAZES)],
);
console.log(`the emulated UKMARSBOT with 1% misreads, on ${MAZES} mazes spread evenly over the classic ones`);
const finished: RunResult[] = [];
for (const [index, maze] of mazes.entries()) {
  const result = await runMaze(maze, { hal: 'avr', misreads: 0.01, seed: index + 1 });
  const { status, message = '', search, body } = result;
  printFigure(
    `maze ${index + 1}, search seconds`,
    search.seconds,
    `${status}, ${body?.minClearanceMm} mm clear ${message}`,
  );
  if (status === 'solved') finished.push(result);
}
printFigure('finished', finished.length);
printFigure(
  'mean search seconds',
  mean(finished, ({ search }) => search.seconds),
);
printFigure(
  'the same simulated, no misreads',
  mean(await runAll(mazes, {}), ({ search }) => search.seconds),
);
