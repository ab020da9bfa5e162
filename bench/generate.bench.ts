import { availableParallelism } from 'node:os';
import { generateMaze, type MazeRecipe } from '../mazes/generators/index.ts';
import { generateMazeOnThreads } from '../mazes/node/generate-on-threads.ts';
import { bestMs, peakBytes, printFigure } from './maze-measures.ts';

const SMALL = 400;
const LARGE = 4096;
const ROUNDS = 3;
/** Two threads are at their best only when both cores are free of other work, which is the rarer case. */
const THREAD_ROUNDS = 15;
/** Enough small mazes that they take a good part of the time of a large one, and so meet the same noise. */
const SMALL_MAZES = 25;

const GENERATORS = {
  frontier: { kind: 'frontier' },
  'frontier --order fifo': { kind: 'frontier', order: 'fifo' },
  walk: { kind: 'walk' },
  tiles: { kind: 'tiles' },
  obstacles: { kind: 'obstacles' },
} as const;

function recipe(name: keyof typeof GENERATORS, side: number, seed = 1): MazeRecipe {
  return { ...GENERATORS[name], width: side, height: side, seed };
}
const names = Object.keys(GENERATORS) as (keyof typeof GENERATORS)[];

console.log(`tiles at ${LARGE}×${LARGE}, on ${availableParallelism()} cores, starting the thread included`);
const [oneMs, twoMs] = await bestMs(
  THREAD_ROUNDS,
  [1, 2].map((threads) => () => generateMazeOnThreads(recipe('tiles', LARGE), { threads })),
);
printFigure('speed on two threads / one', oneMs / twoMs, `aim: at least 1.6 (${oneMs.toFixed(0)} ms on one)`);

console.log(`time per cell at ${LARGE}×${LARGE} / at ${SMALL}×${SMALL} (contest mazes stop at 32×32)`);
for (const name of names) {
  const [smallMs, largeMs] = await bestMs(ROUNDS, [
    () => Array.from({ length: SMALL_MAZES }, (_, seed) => generateMaze(recipe(name, SMALL, seed))),
    () => generateMaze(recipe(name, LARGE)),
  ]);
  const [smallNs, largeNs] = [(1e6 * smallMs) / (SMALL_MAZES * SMALL ** 2), (1e6 * largeMs) / LARGE ** 2];
  printFigure(name, largeNs / smallNs, `aim: 0.5 to 2 (${largeNs.toFixed(0)} ns a cell)`);
}

console.log(`bytes per cell to generate ${LARGE}×${LARGE}, the maze included`);
for (const name of names) {
  const bytes = peakBytes((sample) => generateMaze(recipe(name, LARGE), { onProgress: sample }));
  printFigure(name, bytes / LARGE ** 2, 'aim: at most 16');
}
