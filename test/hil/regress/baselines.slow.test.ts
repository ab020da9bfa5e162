import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assertNoRegression } from '../../../index.ts';
import { bundledMazesFolder } from '../../../mazes/node/maze-files.ts';
import { projectRoot } from '../../support/cli.ts';
import { publicCollection } from '../../support/mazes.ts';

const collections = {
  bundled: [bundledMazesFolder()],
  ...(publicCollection && {
    public: ['classic', 'halfsize'].map((folder) => join(publicCollection, folder)),
  }),
};
const baselineOf = (name, objective) => join(projectRoot, 'test/baselines', `${name}-${objective}.json`);

test.each(
  Object.keys(collections).flatMap((name) => ['cells', 'time'].map((objective) => [name, objective])),
)('baselines/%s-%s.json holds what the mouse does today', async (name, objective) => {
  const { summary } = await assertNoRegression(collections[name], {
    objective,
    baseline: baselineOf(name, objective),
  });
  expect(summary.baseline).toEqual({ same: summary.mazes, better: 0, worse: 0, new: 0 });
});

test('plain flood fill does worse than the baseline', async () => {
  const options = { strategy: 'flood', baseline: baselineOf('bundled', 'time') };
  await expect(assertNoRegression(collections.bundled, options)).rejects.toThrow('no longer proven');
});
