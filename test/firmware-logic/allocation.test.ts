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
  // Every case is named here, so that one which drops out of the probe fails the test.
  const outcomes = {
    'flood fill': length,
    Dijkstra: length,
    'A*': length,
    'fewest cells': 'solved',
    'least time, diagonals': 'solved',
    'least time, curves': 'solved',
    'least time, spins': 'solved',
    'misread walls': 'solved',
    'walled-off goal': 'unreachable',
    'contest clock': 'solved',
    'playing for the score': 'solved',
    'compact mouse': 'solved',
    'compact mouse, walled off': 'unreachable',
    'flood strategy': 'solved',
    'astar strategy': 'solved',
    'wall follower': 'circling',
  };
  const clean = ([name, outcome]) => [name, { outcome, bytes: 0, collections: 0 }];
  expect(cases).toEqual(Object.fromEntries(Object.entries(outcomes).map(clean)));
});
