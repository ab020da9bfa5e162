import { randomInt } from 'node:crypto';
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../firmware-logic/input-error.ts';
import { checkOutputs } from '../../host/outputs.ts';
import { drawMaze, requireFormatHolds } from '../../mazes/formats/index.ts';
import {
  FRONTIER_ORDERS,
  type FrontierOrder,
  GENERATOR_KINDS,
  type GeneratorKind,
  MAX_BLOCKED_PERCENT,
  MAX_CELLS,
  type MazeRecipe,
  requireRecipe,
} from '../../mazes/generators/index.ts';
import { generateMazeOnThreads, MAX_THREADS } from '../../mazes/node/generate-on-threads.ts';
import { MAZE_FILE, saveMaze } from '../../mazes/node/maze-files.ts';
import { CLASSIC_SIZE, parseSeed, type Size, sizeOption, wholeNumber } from '../options/arguments.ts';
import { examples, warn } from '../terminal/output.ts';
import { startProgress } from '../terminal/progress.ts';

interface GenerateFlags {
  readonly size?: Size;
  readonly seed?: number;
  readonly output?: string;
  readonly removeWalls?: number;
  readonly removeDeadEnds?: number;
  readonly order?: FrontierOrder;
  readonly walkLength?: number;
  readonly blocked?: number;
  readonly threads?: number;
}

/** Short enough to copy by hand. */
const CHOSEN_SEEDS = 1_000_000_000;

/** Flags that would do nothing for the other generators. */
const OWN_FLAGS: readonly [keyof GenerateFlags, string, readonly GeneratorKind[]][] = [
  ['order', '--order', ['frontier']],
  ['walkLength', '--walk-length', ['walk', 'tiles']],
  ['blocked', '--blocked', ['obstacles']],
];

export function register(program: Command): void {
  program
    .command('generate')
    .description('make a maze from a seed')
    .addArgument(new Argument('<kind>', 'the generator').choices(GENERATOR_KINDS))
    .addOption(sizeOption())
    .option('--seed <N>', 'the same seed gives the same maze (default: a random one)', parseSeed)
    .option('-o, --output <FILE>', 'save in the format of this extension, instead of printing')
    .option('--remove-walls <PERCENT>', 'take out this share of the inner walls', percentUpTo(100))
    .option('--remove-dead-ends <N>', 'open this many dead ends', wholeNumber(0, MAX_CELLS))
    .addOption(
      new Option('--order <ORDER>', 'frontier: which queued cell is next (default: random)').choices(
        FRONTIER_ORDERS,
      ),
    )
    .option(
      '--walk-length <N>',
      'walk, tiles: end each walk after N moves (default: when stuck)',
      wholeNumber(1, MAX_CELLS),
    )
    .option(
      '--blocked <PERCENT>',
      'obstacles: block this share of the field (default: 25)',
      percentUpTo(MAX_BLOCKED_PERCENT),
    )
    .option(
      '--threads <N>',
      'tiles: threads to use (default: by size and processor)',
      wholeNumber(1, MAX_THREADS),
    )
    .addHelpText(
      'after',
      examples(
        'generate contest --seed 7 -o practice.txt',
        'generate walk --size 10x5 --remove-walls 10',
        'generate tiles --size 1024x1024 -o large.txt',
      ),
    )
    .action(generate);
}

async function generate(kind: GeneratorKind, flags: GenerateFlags): Promise<void> {
  for (const [key, flag, kinds] of OWN_FLAGS) {
    if (flags[key] !== undefined && !kinds.includes(kind)) {
      throw new InputError(`${flag} is for ${kinds.join(' and ')}, not for ${kind}`);
    }
  }
  const recipe: MazeRecipe = {
    kind,
    ...(flags.size ?? CLASSIC_SIZE),
    seed: flags.seed ?? randomInt(CHOSEN_SEEDS),
    order: flags.order,
    walkLength: flags.walkLength,
    blockedPercent: flags.blocked,
    removeWallsPercent: flags.removeWalls,
    removeDeadEnds: flags.removeDeadEnds,
  };
  requireRecipe(recipe);
  if (flags.output !== undefined) {
    checkOutputs([[flags.output, MAZE_FILE]]);
    requireFormatHolds(flags.output, recipe.width, recipe.height);
  }
  console.error(`seed ${recipe.seed}`);

  const progress = await startProgress('generating', 1);
  const onProgress = (fraction: number): void => progress.update(fraction);
  const maze = await generateMazeOnThreads(recipe, { threads: flags.threads, onProgress }).finally(() =>
    progress.stop(),
  );
  if (flags.output === undefined) process.stdout.write(drawMaze(maze));
  else for (const warning of saveMaze(flags.output, maze)) warn(warning);
}

function percentUpTo(max: number): (text: string) => number {
  return (text) => {
    const percent = Number(/^(\d*\.?\d+)\s*%?$/.exec(text.trim())?.[1]);
    if (percent <= max) return percent;
    throw new InvalidArgumentError(`Give a percentage from 0 to ${max}, such as 10.`);
  };
}
