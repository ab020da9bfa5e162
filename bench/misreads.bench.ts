import { type RunOptions, runMaze } from '../hil/run-maze.ts';
import type { Maze } from '../mazes/maze.ts';
import type { RunResult } from '../run/record/run-events.ts';
import { printFigure } from './maze-measures.ts';
import { mean, runAll, solvable } from './public-runs.ts';

const ROUNDS = 2;

/** Each run has a seed of its own, or the same readings would be the wrong ones in every maze. */
async function runSeeded(mazes: readonly Maze[], options: RunOptions): Promise<RunResult[]> {
  const results: RunResult[] = [];
  for (const [index, maze] of mazes.entries())
    results.push(await runMaze(maze, { ...options, seed: index + 1 }));
  return results;
}

function printTimes(label: string, results: readonly RunResult[]): void {
  const solved = results.filter(({ status }) => status === 'solved');
  const moves = mean(solved, ({ search }) => search.moves).toFixed(1);
  const race = mean(solved, ({ route }) => route.seconds ?? 0).toFixed(2);
  printFigure(
    label,
    mean(solved, ({ search }) => search.seconds),
    `${moves} moves, speed run ${race} s, ${solved.length} of ${results.length} finished`,
  );
}

const classic = solvable('classic');
const rounds = Array.from({ length: ROUNDS }, () => classic).flat();
console.log(`mean search seconds on ${classic.length} classic mazes, profile ukmarsbot`);
printTimes('no misreads', await runAll(classic, {}));
printTimes('no misreads, wary', await runAll(classic, { wary: true }));
printTimes('1% misreads, wary', await runSeeded(rounds, { misreads: 0.01 }));
printTimes('1% misreads, trusting at first', await runSeeded(classic, { misreads: 0.01, wary: false }));

const everyMaze = [...classic, ...solvable('halfsize')];
for (const objective of ['cells', 'time'] as const) {
  console.log(`routes worse than the best, objective ${objective}, ${everyMaze.length} mazes`);
  const costOf = ({ route }: RunResult): number =>
    objective === 'cells' ? route.cells.length : (route.seconds ?? 0);
  const best = (await runAll(everyMaze, { objective })).map(costOf);
  for (const misreads of [0.02, 0.1]) {
    const results = await runSeeded(everyMaze, { objective, misreads });
    const worse = results.filter((result, index) => costOf(result) > best[index]);
    const calledProven = worse.filter(({ search }) => search.proven).length;
    printFigure(`${100 * misreads}% misreads`, worse.length, `${calledProven} of them called proven`);
  }
}
