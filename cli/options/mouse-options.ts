import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_STRATEGY, STRATEGIES } from '../../firmware-logic/strategies/index.ts';
import { DEFAULT_PROFILE, PROFILES } from '../../hal/profile/presets/index.ts';
import { CONTEST_RULES } from '../../run/contest.ts';
import type { DriveOptions } from '../../run/driver.ts';
import type { RunSettings } from '../../run/record/run-events.ts';
import {
  chooseLogic,
  DEFAULT_TIMEOUT_SECONDS,
  pilotFor,
  type UserLogic,
} from '../../run/user-logic/user-logic.ts';

const MAX_TIMEOUT_SECONDS = 86_400;

/** The flags that shape the mouse's decisions. */
export interface MouseFlags {
  readonly objective: RunSettings['objective'];
  readonly strategy: string;
  readonly algo?: string;
  readonly timeout?: number;
  readonly profile?: string;
  readonly rules?: string;
  readonly wary?: boolean;
}

function parseTimeout(text: string): number {
  if (Number(text) > 0 && Number(text) <= MAX_TIMEOUT_SECONDS) return Number(text);
  throw new InvalidArgumentError(`Give a number of seconds above 0 and up to ${MAX_TIMEOUT_SECONDS}.`);
}

export function strategyOption(): Option {
  const names = [...STRATEGIES.keys()].join(', ');
  return new Option('--strategy <name|file>', `how to search: ${names} or your own TypeScript file`);
}

export function addMouseOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--objective <goal>', 'find the route of least time, or of fewest cells')
        .choices(['time', 'cells'])
        .default('time'),
    )
    .addOption(strategyOption().default(DEFAULT_STRATEGY))
    .option('--algo <command>', 'let a program written for the mms simulator drive')
    .option(
      '--timeout <seconds>',
      `how long a strategy file or a program may take over one move (default: ${DEFAULT_TIMEOUT_SECONDS})`,
      parseTimeout,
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

/** The options of `driveMouse`. */
export async function resolveMouseOptions(flags: MouseFlags): Promise<DriveOptions> {
  const { userLogic, ...options } = await resolveMouseSettings(flags);
  return userLogic ? { ...options, createPilot: await pilotFor(userLogic) } : options;
}

/** The same as plain data, which `runMaze` takes and which can be sent to a thread. */
export async function resolveMouseSettings(
  flags: MouseFlags,
): Promise<DriveOptions & { userLogic?: UserLogic }> {
  const { objective, strategy, algo, timeout: timeoutSeconds, rules, wary } = flags;
  // The validator takes longer to load than a hundred mazes take to run, so only a named profile loads it.
  const profile =
    flags.profile === undefined
      ? DEFAULT_PROFILE
      : (await import('../../hal/profile/profile-files.ts')).loadProfile(flags.profile);
  return { objective, profile, rules, wary, ...(await chooseLogic({ strategy, algo, timeoutSeconds })) };
}
