import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
// Otherwise a dead typed array still counts for a while after the collection.
setFlagsFromString('--no-concurrent-array-buffer-sweeping');
const collectGarbage: () => void = runInNewContext('gc');

/** The best time of each contender. They take turns, so that a busy spell of the machine hits all alike. */
export async function bestMs(rounds: number, contenders: readonly (() => unknown)[]): Promise<number[]> {
  const best = contenders.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      const begin = performance.now();
      await contender();
      best[index] = Math.min(best[index], performance.now() - begin);
    }
  }
  return best;
}

/** The most memory reserved, touched or not, on and off the heap: whenever `work` calls `sample`, and at its end. */
export function peakBytes(work: (sample: () => void) => unknown): number {
  const bytesInUse = (): number => process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  collectGarbage();
  const before = bytesInUse();
  let peak = before;
  const sample = (): void => {
    peak = Math.max(peak, bytesInUse());
  };
  work(sample);
  sample();
  return peak - before;
}

export function printFigure(label: string, value: number, note = ''): void {
  console.log(`  ${label.padEnd(34)} ${value.toFixed(2).padStart(8)}   ${note}`.trimEnd());
}
