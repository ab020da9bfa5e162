import { join } from 'node:path';
import { expect, test } from 'vitest';
import { regress } from '../../../index.ts';
import { projectRoot } from '../../support/cli.ts';

// The first release made this baseline, before there were dashes and before a proof was checked against the true maze.
const baseline = join(projectRoot, 'test/samples/stored/baseline-v1-misreads.json');

test('a baseline with wrong readings, from before there were dashes, stays green', async () => {
  const warnings = [];
  const options = {
    strategy: 'flood',
    objective: 'cells',
    misreads: 0.05,
    onWarning: (text) => warnings.push(text),
  };
  const { summary } = await regress(join(projectRoot, 'mazes/collection'), { ...options, baseline });
  expect(summary.baseline).toMatchObject({ same: 14, worse: 0, better: 0 });
  expect(warnings).toEqual([expect.stringContaining('made without dashes')]);
});
