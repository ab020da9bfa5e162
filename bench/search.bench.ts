import { EAST, NORTH } from '../firmware-logic/maze/compass.ts';
import { WallMap } from '../firmware-logic/maze/wall-map.ts';
import { PROFILES } from '../hal/profile/presets/index.ts';
import { type RunOptions, runMaze } from '../hil/run-maze.ts';
import type { Maze } from '../mazes/maze.ts';
import { findMazeFiles, loadMaze } from '../mazes/node/maze-files.ts';
import { solveMaze } from '../mazes/solve.ts';
import type { RunResult } from '../run/record/run-events.ts';
import { kerikunProfile } from './kerikun-profile.ts';
import { printFigure } from './maze-measures.ts';
import { publicFolder } from './public-mazes.ts';

const MISREAD_SEEDS = [1, 2, 3, 4, 5];

const solvable = (folder: string): Maze[] =>
  findMazeFiles([publicFolder(folder)])
    .map(loadMaze)
    .filter((maze) => solveMaze(maze, 'flood').length !== null);

async function runAll(mazes: readonly Maze[], options: RunOptions): Promise<RunResult[]> {
  const results: RunResult[] = [];
  for (const maze of mazes) results.push(await runMaze(maze, options));
  return results;
}

function mean(results: readonly RunResult[], figure: (result: RunResult) => number): number {
  return results.reduce((sum, result) => sum + figure(result), 0) / results.length;
}

function printSearch(label: string, results: readonly RunResult[]): void {
  const turns = mean(results, ({ search }) => search.turns).toFixed(1);
  const proven = (100 * mean(results, ({ search }) => Number(search.proven))).toFixed(0);
  const run = mean(results, ({ route }) => route.seconds ?? 0).toFixed(3);
  printFigure(
    label,
    mean(results, ({ search }) => search.moves),
    `${turns} turns, ${proven}% proven, run ${run} s`,
  );
}

/** The same maze seen in a mirror along the diagonal through the start. */
function mirrored({ walls, start, goal }: Maze): Maze {
  const image = new WallMap(walls.height, walls.width);
  for (let cell = 0; cell < walls.cellCount; cell++) {
    const opposite = image.cellAt(walls.yOf(cell), walls.xOf(cell));
    image.setWall(opposite, NORTH, walls.wall(cell, EAST));
    image.setWall(opposite, EAST, walls.wall(cell, NORTH));
  }
  return { walls: image, start: { ...start, heading: EAST }, goal: goal.map(([x, y]) => [y, x]) };
}

const classic = solvable('classic');
console.log(`mean search moves on ${classic.length} classic mazes`);
const clean = await runAll(classic, { objective: 'cells' });
printSearch('cells', clean);
printSearch(
  '  the half tuned on',
  clean.filter((_, index) => index % 2 === 0),
);
printSearch(
  '  the other half',
  clean.filter((_, index) => index % 2 === 1),
);
printSearch('  mirrored', await runAll(classic.map(mirrored), { objective: 'cells' }));
for (const strategy of ['flood', 'astar'])
  printSearch(`cells, ${strategy}`, await runAll(classic, { objective: 'cells', strategy }));
for (const profile of [PROFILES.ukmarsbot, PROFILES.classic, kerikunProfile]) {
  printSearch(`time, ${profile.name}`, await runAll(classic, { profile }));
}

const halfsize = solvable('halfsize');
console.log(`mean search moves on ${halfsize.length} half-size mazes`);
printSearch('cells', await runAll(halfsize, { objective: 'cells' }));
printSearch('time, halfsize', await runAll(halfsize, { profile: PROFILES.halfsize }));

for (const objective of ['cells', 'time'] as const) {
  console.log(`${objective} with 1% misreads, classic mazes, ${MISREAD_SEEDS.length} seeds`);
  const results: RunResult[] = [];
  for (const seed of MISREAD_SEEDS)
    results.push(...(await runAll(classic, { objective, misreads: 0.01, seed })));
  const moves = (runs: readonly RunResult[]): number => mean(runs, ({ search }) => search.moves);
  const cleanMoves = moves(await runAll(classic, { objective }));
  printFigure(
    'finished, %',
    100 * mean(results, ({ status }) => Number(status === 'solved')),
    'aim: at least 99.5',
  );
  printFigure('crashes', results.filter(({ status }) => status === 'crashed').length);
  printFigure('moves / those of a clean search', moves(results) / cleanMoves);
  printFigure(
    'the same for --wary alone',
    moves(await runAll(classic, { objective, wary: true })) / cleanMoves,
  );
}
