import { type Command, Option } from 'commander';
import { DEFAULT_STRATEGY, STRATEGIES } from '../firmware-logic/strategies/index.ts';
import { CONTEST_RULES } from '../hal/contest.ts';
import type { DriveOptions } from '../hal/driver.ts';
import { DEFAULT_PROFILE, PROFILES } from '../hal/presets/index.ts';
import type { RunSettings } from '../hal/run-events.ts';

/** The flags that shape the mouse's decisions. */
export interface MouseFlags {
  readonly objective: RunSettings['objective'];
  readonly strategy: string;
  readonly profile?: string;
  readonly rules?: string;
  readonly wary?: boolean;
}

export function addMouseOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--objective <goal>', 'find the route of least time, or of fewest cells')
        .choices(['time', 'cells'])
        .default('time'),
    )
    .addOption(
      new Option('--strategy <name>', 'how to search')
        .choices([...STRATEGIES.keys()])
        .default(DEFAULT_STRATEGY),
    )
    .option(
      '--profile <name|file>',
      `the mouse's speeds and turns: ${Object.keys(PROFILES).join(', ')} or a JSON file (default: ${DEFAULT_PROFILE.name})`,
    )
    .addOption(
      new Option('--rules <preset>', "mind a contest's clock and give the score").choices([
        ...CONTEST_RULES.keys(),
      ]),
    )
    .option('--wary', 'doubt the sensors: race only through openings that the mouse has driven');
}

export async function resolveMouseOptions(flags: MouseFlags): Promise<DriveOptions> {
  const { objective, strategy, rules, wary } = flags;
  // The validator takes longer to load than a hundred mazes take to run, so only a named profile loads it.
  const profile =
    flags.profile === undefined
      ? DEFAULT_PROFILE
      : (await import('../hil/profile-files.ts')).loadProfile(flags.profile);
  return { objective, strategy, profile, rules, wary };
}
