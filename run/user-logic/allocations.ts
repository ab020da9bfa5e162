import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import type { Point } from '../../firmware-logic/maze/course.ts';
import { workerEntry } from '../../host/worker-entry.ts';
import type { RunSettings } from '../record/run-events.ts';
import type { StrategyScript } from './strategy-script.ts';

export interface Allocations {
  /** The calls of `next` that were measured, and those of them that allocated. */
  readonly calls: number;
  readonly allocatingCalls: number;
  readonly bytes: number;
}

export interface AllocationTask {
  readonly paths: readonly string[];
  readonly goal?: readonly Point[];
  readonly settings: RunSettings;
  /** Without it, the strategy is the built-in one that the settings name. */
  readonly script?: StrategyScript;
}

/** The optimiser would hide short-lived objects, so the interpreter runs alone, and it is slow. */
const MAX_MAZES = 3;
const TIMEOUT_MS = 120_000;
const EXACT_HEAP_FLAGS = [
  '--jitless',
  '--expose-gc',
  '--min-semi-space-size=64',
  '--max-semi-space-size=64',
  // These would put the engine's own bookkeeping down to the strategy.
  '--no-lazy-feedback-allocation',
  '--no-flush-bytecode',
];

/** Measures what a strategy's `next` puts on the heap, in the first few mazes. It is undefined if that failed. */
export async function measureAllocations(task: AllocationTask): Promise<Allocations | undefined> {
  const { filename, execArgv } = workerEntry('../../strategy-host', import.meta.url);
  const child = fork(fileURLToPath(filename), {
    execArgv: [...execArgv, ...EXACT_HEAP_FLAGS],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  let allocations: Allocations | undefined;
  child.on('message', (measured: Allocations) => {
    allocations = measured;
  });
  child.send({ ...task, paths: task.paths.slice(0, MAX_MAZES) });
  await once(child, 'close');
  return allocations;
}
