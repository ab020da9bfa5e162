import { expect, onTestFinished, test, vi } from 'vitest';
import { startRunProgress } from '../../cli/terminal/progress.ts';

test('a log gets a line of progress every ten seconds, and none from a short run', async () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => vi.restoreAllMocks());
  const progress = await startRunProgress();
  for (let done = 1; done <= 7; done++) {
    now.mockReturnValue(4000 * done);
    progress.update(done, 7);
  }
  expect(log.mock.calls.flat()).toEqual(['3 of 7 runs done', '6 of 7 runs done']);
});
