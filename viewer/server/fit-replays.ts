import { MEBIBYTE } from '../../host/files.ts';
import type { ReportedRun } from '../page-data.ts';

/** Thousands of mazes, or a class of students on every public one, would otherwise make a page that no browser opens. */
const MAX_REPLAY_BYTES = 150 * MEBIBYTE;

interface Fitted<Run> {
  readonly runs: Run[][];
  /** Says how many replays are left out, if any are. */
  readonly warnings: string[];
}

/** The runs of each entrant, with as many replays as fit an equal share of the bytes. */
export function fitReplays<Run extends ReportedRun>(
  runsByEntrant: readonly (readonly Run[])[],
  maxBytes: number = MAX_REPLAY_BYTES,
): Fitted<Run> {
  const runs = runsByEntrant.map((own) => withinBytes(own, maxBytes / runsByEntrant.length));
  const [all, kept] = [runsByEntrant, runs].map(
    (lists) => lists.flat().filter(({ record }) => record).length,
  );
  const warning = `the page holds only ${kept} of the ${all} replays, to stay small enough to open`;
  return { runs, warnings: kept < all ? [warning] : [] };
}

/** The failures get room first, since they are the ones that a user wants to watch. */
function withinBytes<Run extends ReportedRun>(runs: readonly Run[], maxBytes: number): Run[] {
  let bytes = 0;
  const fitting = new Set<Run>();
  for (const run of runs.toSorted((a, b) => Number(a.passed) - Number(b.passed))) {
    bytes += run.record?.length ?? 0;
    if (bytes <= maxBytes) fitting.add(run);
  }
  return runs.map((run) => (fitting.has(run) ? run : { ...run, record: undefined }));
}
