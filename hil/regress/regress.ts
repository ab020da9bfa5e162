import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { InputError } from '../../firmware-logic/input-error.ts';
import { workerEntry } from '../../host/worker-entry.ts';
import { findMazeFiles } from '../../mazes/node/maze-files.ts';
import type { MazeResult } from './maze-result.ts';
import { type FileOptions, runFile } from './run-file.ts';

export interface Scheduling {
  /** The number of threads. By default, as many as pay for themselves. */
  readonly jobs?: number;
  readonly onProgress?: (mazesDone: number) => void;
}

export interface BaselineChoice {
  /** The file of stored results to compare with. */
  readonly baseline?: string;
  /** Stores the results in that file. */
  readonly update?: boolean;
}

/** A thread starts cold: in about this time it loads the code and gets it optimised. */
const THREAD_PAYBACK_MS = 1500;
/** Long enough for the pace to be that of warm code. */
const TRIAL_MS = 400;

export function mazeFilesIn(sources: readonly string[]): string[] {
  const paths = findMazeFiles(sources);
  if (paths.length === 0) throw new InputError(`${sources.join(', ')}: there are no maze files here`);
  return paths;
}

/** Reads the baseline before the long work, and returns the step that compares with it and updates it. */
export async function prepareBaseline(
  options: BaselineChoice & FileOptions,
  warn: (message: string) => void,
): Promise<(results: MazeResult[]) => MazeResult[]> {
  const { baseline: path, update } = options;
  if (path === undefined) {
    if (update) throw new InputError('--update needs the file to write: add --baseline FILE');
    return (results) => results;
  }
  if (!update && !existsSync(path))
    throw new InputError(`${path}: there is no such baseline. Add --update to create it.`);
  const { conditionsOf, loadBaseline, saveBaseline, updatedBaseline, withComparison } = await import(
    './baseline.ts'
  );
  const old = existsSync(path) ? loadBaseline(path) : undefined;
  const conditions = conditionsOf(options);
  if (old && old.conditions !== conditions)
    warn(`${path} was made with ${old.conditions}, but this run has ${conditions}`);
  return (results) => {
    if (update) saveBaseline(path, updatedBaseline(old, results, conditions));
    return old ? results.map((result) => withComparison(result, old, options)) : results;
  };
}

/** Runs maze files, and gives their results in the same order whatever the number of threads. */
export async function runFiles(
  paths: readonly string[],
  { jobs, onProgress, ...options }: FileOptions & Scheduling,
): Promise<MazeResult[]> {
  // A function cannot be sent to another thread.
  const maxThreads = options.createStrategy || options.createPilot ? 1 : (jobs ?? availableParallelism());
  const results: MazeResult[] = [];
  const beganMs = performance.now();
  const threadsPay = (): boolean => {
    const remaining = paths.length - results.length;
    if (maxThreads === 1 || remaining === 1) return false;
    const elapsedMs = performance.now() - beganMs;
    return (
      jobs !== undefined ||
      (elapsedMs > TRIAL_MS && (elapsedMs / results.length) * remaining > THREAD_PAYBACK_MS)
    );
  };
  while (results.length < paths.length && !threadsPay()) {
    results.push(await runFile(paths[results.length], options));
    onProgress?.(results.length);
  }
  const rest = paths.slice(results.length);
  if (rest.length === 0) return results;

  const { Piscina } = await import('piscina');
  const threads = Math.min(maxThreads, rest.length);
  const pool = new Piscina({
    ...workerEntry('regress.worker', import.meta.url),
    minThreads: threads,
    maxThreads: threads,
  });
  let done = results.length;
  const runOnThread = async (path: string): Promise<MazeResult> => {
    const result = await pool.run({ path, options });
    onProgress?.(++done);
    return result;
  };
  try {
    return [...results, ...(await Promise.all(rest.map(runOnThread)))];
  } finally {
    await pool.destroy();
  }
}
