import { expect, test } from 'vitest';
import { fitReplays } from '../../viewer/server/fit-replays.ts';

const run = (passed, record) => ({ status: passed ? 'solved' : 'crashed', passed, tags: [], record });
const recordsOf = ({ runs }) => runs.map((own) => own.map(({ record }) => record));

test('keeps every replay that fits, and says nothing', () => {
  const runs = [[run(true, 'aaaa'), run(false, undefined), run(true, 'bbbb')]];
  expect(fitReplays(runs, 8)).toEqual({ runs, warnings: [] });
});

test('gives each entrant an equal share, and its failures the first of it', () => {
  const wordy = [run(true, 'aaaa'), run(true, 'bbbb'), run(false, 'cccc')];
  const brief = [run(true, 'd'), run(true, 'e'), run(true, 'f')];
  const fitted = fitReplays([wordy, brief], 16);
  expect(recordsOf(fitted)).toEqual([
    ['aaaa', undefined, 'cccc'],
    ['d', 'e', 'f'],
  ]);
  expect(fitted.warnings).toEqual([expect.stringContaining('only 5 of the 6 replays')]);
});
