import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../../firmware-logic/input-error.ts';
import { DEFAULT_STRATEGY } from '../../firmware-logic/strategies/index.ts';
import {
  isRegression,
  type MazeResult,
  type RegressReport,
  summarise,
} from '../../hil/regress/maze-result.ts';
import { mazeFilesIn, prepareBaseline, runFiles } from '../../hil/regress/regress.ts';
import type { FileOptions } from '../../hil/regress/run-file.ts';
import { writeWhole } from '../../host/outputs.ts';
import { downloadedMazesFolder } from '../../mazes/node/collection.ts';
import { bundledMazesFolder } from '../../mazes/node/maze-files.ts';
import { settingsOf } from '../../run/driver.ts';
import { wholeNumber } from '../options/arguments.ts';
import { addRunOptions, type RunFlags, resolveRunOptions } from '../options/run-options.ts';
import { EXIT_BAD_INPUT, EXIT_FAILED, examples, printable, printJson, warn } from '../terminal/output.ts';
import { startProgress } from '../terminal/progress.ts';
import { describeComparison, describeRegress, reproduction } from '../terminal/regress-text.ts';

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
  readonly allocations?: boolean;
}

/** One --strategy or --algo. */
type Contender = Pick<Flags, 'strategy' | 'algo'>;

const MAX_JOBS = 256;

export function register(program: Command): void {
  const contenders: Contender[] = [];
  addRunOptions(program.command('regress'))
    .summary('run many mazes, and compare the results with a baseline')
    .description(
      'Runs many mazes, and compares the results with a baseline. ' +
        'Given --strategy or --algo more than once, it compares those in one table.',
    )
    .argument('[mazes...]', 'files or folders (default: those from `mazes get`, or else the bundled ones)')
    .option('--baseline <file>', 'compare with these stored results, and fail if any maze got worse')
    .option('--update', 'store the results in the baseline')
    .option('--jobs <n>', 'the number of threads (default: as many as help)', wholeNumber(1, MAX_JOBS))
    .option('--shard <i/n>', 'run only part i of n, counting from 1', parseShard)
    .option('--junit <file>', 'write a JUnit report')
    .option('--html <file>', 'write a report with plots and replays')
    .option('--allocations', 'also measure whether the strategy allocates memory as it searches')
    .addHelpText(
      'after',
      examples(
        'regress',
        'regress mazes --baseline baseline.json --update',
        'regress mazes --baseline baseline.json --shard 1/4 --junit results.xml',
        'regress mazes --strategy flood --strategy ./mine.ts --algo "python3 main.py"',
      ),
    )
    .on('option:strategy', (strategy) => contenders.push({ strategy, algo: undefined }))
    .on('option:algo', (algo) => contenders.push({ strategy: DEFAULT_STRATEGY, algo }))
    .action((given: string[], flags: Flags, command: Command) => {
      const paths = choosePaths(given, flags.shard);
      return contenders.length > 1 ? compare(paths, flags, contenders) : regress(paths, flags, command);
    });
}

function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give the part and the number of parts, from 1/4 to 4/4 for example.');
}

async function regress(paths: string[], flags: Flags, command: Command): Promise<void> {
  const options = await resolveFileOptions(flags);
  const applyBaseline = await prepareBaseline(
    { ...options, baseline: flags.baseline, update: flags.update },
    warn,
  );
  const report = await reportOn(applyBaseline(await runWithProgress(paths, options, flags)), options, flags);
  const { results } = report;
  const reproduce = (result: MazeResult): string => reproduction(result.maze, command);

  if (flags.update) console.error(`Wrote ${flags.baseline}`);
  if (flags.json) printJson({ ...report, results: results.map(({ events: _, ...result }) => result) });
  else console.log(describeRegress(report, reproduce));
  conclude(results, flags);
  if (flags.junit)
    writeWhole(flags.junit, (await import('../../hil/regress/junit.ts')).junitXml(results, reproduce));
  if (flags.html)
    writeWhole(
      flags.html,
      await (await import('../../viewer/server/html-report.ts')).renderHtmlReport(report),
    );
}

async function compare(paths: string[], flags: Flags, contenders: readonly Contender[]): Promise<void> {
  const unfit = (['baseline', 'update', 'junit', 'html'] as const).find((name) => flags[name]);
  if (unfit) throw new InputError(`--${unfit} is for one strategy at a time. Give one --strategy or --algo.`);
  const entries: FileOptions[] = [];
  for (const contender of contenders) entries.push(await resolveFileOptions({ ...flags, ...contender }));
  const reports: (RegressReport & { strategy: string })[] = [];
  for (const options of entries) {
    const report = await reportOn(await runWithProgress(paths, options, flags), options, flags);
    reports.push({ strategy: settingsOf(options).strategy, ...report });
  }
  const results = reports.flatMap(({ strategy, results }) =>
    results.map((result) => ({ strategy, ...result })),
  );
  const strategies = reports.map(({ strategy, summary }) => ({ strategy, summary }));
  if (flags.json) printJson({ results, summary: summarise(results), strategies });
  else console.log(describeComparison(reports));
  conclude(results, flags);
}

async function resolveFileOptions(flags: Flags): Promise<FileOptions> {
  return { ...(await resolveRunOptions(flags)), goal: flags.goal, keepEvents: flags.html !== undefined };
}

async function runWithProgress(
  paths: string[],
  options: FileOptions,
  { jobs }: Flags,
): Promise<MazeResult[]> {
  const progress = await startProgress(`${paths.length} mazes`, paths.length);
  const onProgress = (done: number): void => progress.update(done);
  return runFiles(paths, { ...options, jobs, onProgress }).finally(() => progress.stop());
}

async function reportOn(results: MazeResult[], options: FileOptions, flags: Flags): Promise<RegressReport> {
  const summary = summarise(results);
  const { userLogic, goal } = options;
  if (!flags.allocations || (userLogic && 'command' in userLogic)) return { results, summary };
  const paths = results.filter(({ status }) => status === 'solved').map(({ maze }) => maze);
  const { measureAllocations } = await import('../../run/user-logic/allocations.ts');
  const settings = settingsOf(options);
  const allocations = await measureAllocations({ paths, goal, settings, script: userLogic?.script });
  if (allocations?.calls) return { results, summary: { ...summary, allocations } };
  warn(`${settings.strategy} solved no maze in time for its allocations to be measured`);
  return { results, summary };
}

/** Names the unusable files, and sets the exit status. */
function conclude(results: readonly MazeResult[], { update }: Flags): void {
  const unusable = results.filter(({ status }) => status === 'bad-input');
  for (const message of new Set(unusable.map(({ message }) => message)))
    console.error(printable(`${message}`));
  if (unusable.length > 0) process.exitCode = EXIT_BAD_INPUT;
  else if (!update && results.some(isRegression)) process.exitCode = EXIT_FAILED;
}

function choosePaths(given: string[], shard: Shard = { index: 1, count: 1 }): string[] {
  const paths = mazeFilesIn(given.length > 0 ? given : [downloadedMazesFolder() ?? bundledMazesFolder()]);
  // Dealt like cards, so that each shard gets its share of the large mazes.
  return paths.filter((_, position) => position % shard.count === shard.index - 1);
}
