import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { bundledMazesFolder, loadMaze } from '../../mazes/node/maze-files.ts';
import { solveMaze } from '../../mazes/solve.ts';
import { scratchFolder } from '../support/cli.ts';

test('the logic allocates 0 bytes after construction, where a single object would show', () => {
  const probe = join(scratchFolder(), 'probe.mjs');
  const entryPoints = [join(import.meta.dirname, 'allocation-probe.ts')];
  buildSync({ entryPoints, outfile: probe, bundle: true, format: 'esm', platform: 'node' });
  const mazePath = join(bundledMazesFolder(), 'classic-1.txt');
  const flags = [
    '--jitless',
    '--no-expose-wasm',
    '--expose-gc',
    '--min-semi-space-size=64',
    '--max-semi-space-size=64',
  ];
  const exact = ['--no-lazy-feedback-allocation', '--no-flush-bytecode', '--single-threaded-gc'];
  const { control, ...cases } = JSON.parse(
    execFileSync(process.execPath, [...flags, ...exact, probe, mazePath]),
  );

  expect(control.bytes).toBeGreaterThan(0);
  expect(control.bytes).toBeLessThanOrEqual(64);
  const { length } = solveMaze(loadMaze(mazePath), 'flood');
  const outcomes = {
    'flood fill': length,
    Dijkstra: length,
    'A*': length,
    'walled-off goal': 'unreachable',
    'wall follower': 'circling',
  };
  const clean = (name) => [name, { outcome: outcomes[name] ?? 'solved', bytes: 0, collections: 0 }];
  expect(cases).toEqual(Object.fromEntries(Object.keys(cases).map(clean)));
});
