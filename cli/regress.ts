import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../firmware-logic/input-error.ts';
import { isRegression, type MazeResult, summarise } from '../hil/regress/maze-result.ts';
import { runFiles } from '../hil/regress/regress.ts';
import type { FileOptions } from '../hil/regress/run-file.ts';
import { downloadedMazesFolder } from '../mazes/node/collection.ts';
import { writeWhole } from '../mazes/node/files.ts';
import { bundledMazesFolder, findMazeFiles } from '../mazes/node/maze-files.ts';
import { wholeNumber } from './arguments.ts';
import { EXIT_BAD_INPUT, EXIT_FAILED, examples, printable, printJson, warn } from './output.ts';
import { startProgress } from './progress.ts';
import { describeRegress, reproduction } from './regress-text.ts';
import { addRunOptions, type RunFlags, resolveRunOptions } from './run-options.ts';

interface Shard {
  readonly index: number;
  readonly count: number;
}

interface Flags extends RunFlags {
  readonly baseline?: string;
  readonly update?: boolean;
  readonly jobs?: number;
  readonly shard?: Shard;
  readonly junit?: string;
  readonly html?: string;
}

const MAX_JOBS = 256;

export function register(program: Command): void {
  addRunOptions(program.command('regress'))
    .description('run many mazes, and compare the results with a baseline')
    .argument('[mazes...]', 'files or folders (default: those from `mazes get`, or else the bundled ones)')
    .option('--baseline <file>', 'compare with these stored results, and fail if any maze got worse')
    .option('--update', 'store the results in the baseline')
    .option('--jobs <n>', 'the number of threads (default: as many as help)', wholeNumber(1, MAX_JOBS))
    .option('--shard <i/n>', 'run only part i of n, counting from 1', parseShard)
    .option('--junit <file>', 'write a JUnit report')
    .option('--html <file>', 'write a report with plots and replays')
    .addHelpText(
      'after',
      examples(
        'regress',
        'regress mazes --baseline baseline.json --update',
        'regress mazes --baseline baseline.json --shard 1/4 --junit results.xml',
      ),
    )
    .action(regress);
}

function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give the part and the number of parts, from 1/4 to 4/4 for example.');
}

async function regress(given: string[], flags: Flags, command: Command): Promise<void> {
  const paths = choosePaths(given, flags.shard);
  const options = {
    ...(await resolveRunOptions(flags)),
    goal: flags.goal,
    keepEvents: flags.html !== undefined,
  };
  const applyBaseline = await prepareBaseline(flags, options);
  const progress = await startProgress(`${paths.length} mazes`, paths.length);
  const onProgress = (done: number): void => progress.update(done);
  const results = applyBaseline(
    await runFiles(paths, { ...options, jobs: flags.jobs, onProgress }).finally(() => progress.stop()),
  );
  const report = { results, summary: summarise(results) };
  const reproduce = (result: MazeResult): string => reproduction(result.maze, command);

  if (flags.json) printJson({ ...report, results: results.map(({ events: _, ...result }) => result) });
  else console.log(describeRegress(report, reproduce));
  for (const { status, message = '' } of results)
    if (status === 'bad-input') console.error(printable(message));
  if (flags.junit)
    writeWhole(flags.junit, (await import('../hil/regress/junit.ts')).junitXml(results, reproduce));
  if (flags.html)
    writeWhole(flags.html, await (await import('../hil/regress/html-report.ts')).renderHtmlReport(report));
  if (report.summary.badInput > 0) process.exitCode = EXIT_BAD_INPUT;
  else if (!flags.update && results.some(isRegression)) process.exitCode = EXIT_FAILED;
}

function choosePaths(given: string[], shard: Shard = { index: 1, count: 1 }): string[] {
  const sources = given.length > 0 ? given : [downloadedMazesFolder() ?? bundledMazesFolder()];
  const paths = findMazeFiles(sources);
  if (paths.length === 0) throw new InputError(`${sources.join(', ')}: there are no maze files here`);
  // Dealt like cards, so that each shard gets its share of the large mazes.
  return paths.filter((_, position) => position % shard.count === shard.index - 1);
}

/** Reads the baseline before the long work, and returns the step that compares with it and updates it. */
async function prepareBaseline(
  { baseline: path, update }: Flags,
  options: FileOptions,
): Promise<(results: MazeResult[]) => MazeResult[]> {
  if (path === undefined) {
    if (update) throw new InputError('--update needs the file to write: add --baseline FILE');
    return (results) => results;
  }
  if (!update && !existsSync(path))
    throw new InputError(`${path}: there is no such baseline. Add --update to create it.`);
  const { conditionsOf, loadBaseline, saveBaseline, updatedBaseline, withComparison } = await import(
    '../hil/regress/baseline.ts'
  );
  const old = existsSync(path) ? loadBaseline(path) : undefined;
  const conditions = conditionsOf(options);
  if (old && old.conditions !== conditions)
    warn(`${path} was made with ${old.conditions}, but this run has ${conditions}`);
  return (results) => {
    if (update) {
      saveBaseline(path, updatedBaseline(old, results, conditions));
      console.error(`Wrote ${path}`);
    }
    return old ? results.map((result) => withComparison(result, old, options)) : results;
  };
}
