import { getHeapStatistics } from 'node:v8';
import type { CreateStrategy, Strategy } from '../../firmware-logic/strategy.ts';
import * as kit from '../../index.ts';
import { withGoal } from '../../mazes/maze.ts';
import type { Allocations, AllocationTask } from './allocations.ts';
import { loadStrategy } from './strategy-script.ts';

/** Reading the heap's size allocates too, so this is compared with the same around a strategy that does nothing. */
const IDLE: Strategy = { next: () => kit.NOWHERE };
let heading: ReturnType<Strategy['next']>;

function heapGrowth(strategy: Strategy): number {
  const before = getHeapStatistics().used_heap_size;
  heading = strategy.next();
  return getHeapStatistics().used_heap_size - before;
}

async function measure(
  { paths, goal, settings }: AllocationTask,
  create: CreateStrategy,
): Promise<Allocations> {
  const counts = { calls: 0, allocatingCalls: 0, bytes: 0 };
  const createStrategy: CreateStrategy = (mouse) => {
    const strategy = create(mouse);
    // An empty young generation leaves room for a whole search, so no collection falls into a measurement.
    gc?.();
    return {
      next() {
        const overhead = heapGrowth(IDLE);
        const bytes = heapGrowth(strategy) - overhead;
        counts.calls++;
        if (bytes !== 0) counts.allocatingCalls++;
        counts.bytes += Math.max(0, bytes);
        return heading;
      },
    };
  };
  for (const path of paths)
    await kit.runMaze(withGoal(kit.loadMaze(path), goal), { ...settings, createStrategy });
  return counts;
}

process.once('message', async (task: AllocationTask) => {
  const { script, settings } = task;
  const create = script
    ? loadStrategy(script, kit)
    : (kit.STRATEGIES.get(settings.strategy) as CreateStrategy);
  // The first pass compiles every function, which allocates.
  await measure(task, create);
  // The strategy may have left timers running.
  process.send?.(await measure(task, create), () => process.exit());
});
