import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundledMazesFolder, findMazeFiles } from '../../mazes/node/maze-files.ts';
import { micromouse, scratchFolder } from '../support/cli.ts';

const mazes = bundledMazesFolder();

async function regressJson(...args) {
  const { status, stdout, stderr } = await micromouse(['regress', ...args, '--json']);
  return { status, stderr, bytes: stdout.length, ...JSON.parse(stdout) };
}

test('the JSON is whole through a pipe, and the same on one thread and two', async () => {
  const sources = [mazes, mazes, mazes, '--strategy', 'flood'];
  const one = await regressJson(...sources, '--jobs', '1');
  const count = 3 * findMazeFiles([mazes]).length;
  expect(one).toMatchObject({ status: 0, stderr: '', summary: { mazes: count, solved: count, failed: 0 } });
  // More than a pipe holds at once.
  expect(one.bytes).toBeGreaterThan(2 ** 16);
  expect(await regressJson(...sources, '--jobs', '2')).toEqual(one);
});

test('the shards of the default mazes cover each once', async () => {
  const shards = [await regressJson('--shard', '1/2'), await regressJson('--shard', '2/2')];
  expect(shards.flatMap(({ results }) => results.map(({ maze }) => maze)).sort()).toEqual(
    findMazeFiles([mazes]).sort(),
  );
  expect(Math.abs(shards[0].results.length - shards[1].results.length)).toBeLessThanOrEqual(1);
});

test('a worse strategy fails its baseline and says how to reproduce that, until --update', async () => {
  const baseline = ['regress', join(mazes, 'demo.txt'), '--baseline', join(scratchFolder(), 'baseline.json')];
  expect(await micromouse(baseline)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Add --update'),
  });
  expect(await micromouse([...baseline, '--update'])).toMatchObject({ status: 0 });
  const worse = [...baseline, '--strategy', 'wall-follower'];
  const { status, stdout } = await micromouse(worse);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /Worse\n.*demo.txt: solved → circling.*\n +micromouse run \S*demo.txt'? --strategy wall-follower\n/,
  );
  expect(await micromouse([...worse, '--update'])).toMatchObject({ status: 0 });
  expect(await micromouse(worse)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 same, 0 worse'),
  });
});
