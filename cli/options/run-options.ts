import { type Command, Option } from 'commander';
import { InputError } from '../../firmware-logic/input-error.ts';
import type { Point } from '../../firmware-logic/maze/course.ts';
import { HAL_NAMES, type RunOptions } from '../../hil/run-maze.ts';
import { goalOption, parseProbability, parseSeed } from './arguments.ts';
import { addMouseOptions, type MouseFlags, resolveMouseSettings } from './mouse-options.ts';

/** The flags that `run` and `regress` share. */
export interface RunFlags extends MouseFlags {
  readonly hal: RunOptions['hal'];
  readonly goal?: Point[];
  readonly seed: number;
  readonly misreads?: number;
  readonly lineFaults?: number;
  readonly json?: boolean;
}

export function addRunOptions(command: Command): Command {
  const hal = new Option(
    '--hal <name>',
    'a simulated mouse, a virtual board on a serial line, or an emulated UKMARSBOT',
  );
  return addMouseOptions(command.addOption(hal.choices(HAL_NAMES).default('sim')))
    .addOption(goalOption())
    .option('--seed <n>', 'the seed of every fault and imperfection', parseSeed, 1)
    .option(
      '--misreads <p>',
      'the probability that a wall reading is wrong (implies --wary)',
      parseProbability,
    )
    .option('--line-faults <p>', 'the probability that a serial line is spoiled', parseProbability)
    .option('--json', 'print the result as JSON');
}

export async function resolveRunOptions(flags: RunFlags): Promise<RunOptions> {
  const { hal, seed, misreads, lineFaults } = flags;
  if (lineFaults && hal === 'sim')
    throw new InputError('--line-faults needs a serial line: add --hal serial or --hal avr');
  if (misreads && hal === 'avr') {
    throw new InputError(
      '--misreads does not apply to --hal avr, whose readings come from its modelled sensors',
    );
  }
  return { ...(await resolveMouseSettings(flags)), hal, seed, misreads, lineFaults };
}
