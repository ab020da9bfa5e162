import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Piscina } from 'piscina';
import { InputError } from '../../firmware-logic/input-error.ts';
import { WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { workerEntry } from '../../host/worker-entry.ts';
import { Carver } from '../generators/carver.ts';
import { completeMaze, generateMaze, type MazeRecipe, requireRecipe } from '../generators/index.ts';
import type { Maze } from '../maze.ts';
import { carveFreeRows, type TilesJob } from './tiles-worker.ts';

/** The largest maze has this many rows of tiles, so more threads would find no work. */
export const MAX_THREADS = 64;

/** A thread takes about as long to start as this many cells take to carve. */
const CELLS_WORTH_A_THREAD = 2 ** 21;

export interface ThreadOptions {
  /** The calling thread counts as one. The default suits the maze's size and the processor. */
  readonly threads?: number;
  onProgress?(fraction: number): void;
}

/** Gives the same maze as `generateMaze`, with the work of `tiles` shared among threads. */
export async function generateMazeOnThreads(recipe: MazeRecipe, options: ThreadOptions = {}): Promise<Maze> {
  requireRecipe(recipe);
  const { width, height, seed, walkLength } = recipe;
  const worthwhile = Math.min(availableParallelism(), Math.ceil((width * height) / CELLS_WORTH_A_THREAD));
  const { threads = worthwhile, onProgress } = options;
  if (!(Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS)) {
    throw new InputError(`threads is ${threads}, but takes 1 to ${MAX_THREADS}`);
  }
  if (recipe.kind !== 'tiles' || threads === 1) return generateMaze(recipe, { onProgress });

  // Fresh memory is all zeros, which is every wall up.
  const openings = new Uint8Array(new SharedArrayBuffer(width * height));
  const nextRow = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const job: TilesJob = { width, height, seed, walkLength, openings, nextRow };
  const workers = threads - 1;
  const pool = new Piscina({
    ...workerEntry('tiles-worker', import.meta.url),
    minThreads: workers,
    maxThreads: workers,
  });
  // This thread carves too, so no time is lost while the workers start. It pauses to let the pool hand out the job.
  const carveHere = async (): Promise<void> => {
    for (const fraction of carveFreeRows(job)) {
      onProgress?.(fraction);
      await setImmediate();
    }
  };
  try {
    await Promise.all([...Array.from({ length: workers }, () => pool.run(job)), carveHere()]);
  } finally {
    await pool.destroy();
  }
  return completeMaze(new Carver(new WallMap(width, height, openings)), recipe);
}
