import { AssertionError } from 'node:assert';
import type { CreateStrategy } from '../../firmware-logic/strategy.ts';
import { chooseLogic, type LogicChoice } from '../../run/user-logic/user-logic.ts';
import { causeOf, isRegression, type RegressReport, summarise } from './maze-result.ts';
import { type BaselineChoice, mazeFilesIn, prepareBaseline, runFiles } from './regress.ts';
import type { FileOptions } from './run-file.ts';

export interface RegressOptions
  extends Omit<FileOptions, 'strategy' | 'createStrategy' | 'createPilot' | 'userLogic'>,
    Omit<LogicChoice, 'strategy'>,
    BaselineChoice {
  /** A strategy, the path of its file, or the name of a built-in one. Only a file is guarded against hanging. */
  readonly strategy?: CreateStrategy | string;
}

const MAX_LISTED = 20;

/** What `micromouse regress` does, for maze files and folders. */
export async function regress(
  mazes: string | readonly string[],
  options: RegressOptions = {},
): Promise<RegressReport> {
  const { strategy, ...others } = options;
  const paths = mazeFilesIn([mazes].flat());
  const logic =
    typeof strategy === 'function'
      ? { createStrategy: strategy }
      : await chooseLogic({ ...others, strategy });
  const applyBaseline = await prepareBaseline(others, process.emitWarning);
  const results = applyBaseline(await runFiles(paths, { ...others, ...logic, jobs: 1 }));
  return { results, summary: summarise(results) };
}

/** For a test: rejects, naming each maze and cause, if a maze fails or does worse than in the baseline. */
export async function assertNoRegression(
  mazes: string | readonly string[],
  options: RegressOptions = {},
): Promise<RegressReport> {
  const report = await regress(mazes, options);
  const faults = report.results.filter((result) =>
    options.update ? result.status === 'bad-input' : isRegression(result),
  );
  if (faults.length === 0) return report;
  const lines = faults.slice(0, MAX_LISTED).map((result) => `  ${result.maze}: ${causeOf(result)}`);
  const title = `${faults.length} of ${report.results.length} mazes failed or got worse`;
  throw new AssertionError({ message: [title, ...lines].join('\n') });
}
