import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundledMazesFolder } from '../../mazes/node/maze-files.ts';
import { micromouse, scratchFolder } from '../support/cli.ts';

const demo = join(bundledMazesFolder(), 'demo.txt');

test('one bad file among good ones is exit 2, and the rest still run', async () => {
  const folder = scratchFolder();
  copyFileSync(demo, join(folder, 'a.txt'));
  writeFileSync(join(folder, 'b.txt'), 'not a maze');
  copyFileSync(demo, join(folder, 'c.txt'));
  const junit = join(folder, 'results.xml');
  const { status, stdout, stderr } = await micromouse(['regress', folder, '--junit', junit, '--json']);
  const { results } = JSON.parse(stdout);
  expect([status, ...results.map((result) => result.status)]).toEqual([2, 'solved', 'bad-input', 'solved']);
  expect(stderr.match(/\w+\.txt: .*/g)).toEqual([expect.stringMatching(/^b\.txt: no maze found/)]);
  expect(readFileSync(junit, 'utf8')).toContain('tests="3" failures="0" errors="1"');
});

test('several strategies and programs are compared in one table', async () => {
  const contenders = ['--strategy', 'flood', '--algo', 'echo moveForward', '--strategy', 'astar'];
  const { status, stdout } = await micromouse(['regress', demo, ...contenders, '--timeout', '100']);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^rank +strategy +solved .*\n\d +(flood|astar) +1 .*\n\d +(flood|astar) +1 .*\n3 +echo moveForward +0 +0 +1 /m,
  );
  expect(stdout).toMatch(/echo moveForward first failed on .*: gave-up, step 2/);
});
