import type { Command } from 'commander';
import { InputError } from '../../firmware-logic/input-error.ts';
import { STRATEGIES } from '../../firmware-logic/strategies/index.ts';
import type { DriveOptions } from '../../run/driver.ts';
import type { RunSettings } from '../../run/record/run-events.ts';
import { type MouseFlags, resolveMouseOptions } from './mouse-options.ts';

/** The mouse's options, where each flag that was not typed is as it was in a recorded run. */
export async function resolveOverRecord(
  command: Command,
  recorded: Partial<RunSettings> = {},
): Promise<DriveOptions> {
  const isTyped = (name: string): boolean => command.getOptionValueSource(name) === 'cli';
  const kept = Object.entries(recorded).filter(
    ([name]) => !isTyped(name) && !(name === 'strategy' && isTyped('algo')),
  );
  const options = { ...(await resolveMouseOptions(command.opts<MouseFlags>())), ...Object.fromEntries(kept) };
  const { strategy } = recorded;
  // A record may come from anyone, so it never chooses code to run.
  if (strategy && options.strategy === strategy && !STRATEGIES.has(strategy) && !options.createPilot) {
    throw new InputError(
      `the record was made by ${JSON.stringify(strategy)}, which is not built in. Name it with --strategy or --algo.`,
    );
  }
  return options;
}
