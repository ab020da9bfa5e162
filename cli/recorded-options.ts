import type { Command } from 'commander';
import type { DriveOptions } from '../hal/driver.ts';
import type { RunSettings } from '../hal/run-events.ts';
import { type MouseFlags, resolveMouseOptions } from './mouse-options.ts';

/** The mouse's options, where each flag that was not typed is as it was in a recorded run. */
export async function resolveOverRecord(
  command: Command,
  recorded: Partial<RunSettings> = {},
): Promise<DriveOptions> {
  const kept = Object.entries(recorded).filter(([name]) => command.getOptionValueSource(name) !== 'cli');
  return { ...(await resolveMouseOptions(command.opts<MouseFlags>())), ...Object.fromEntries(kept) };
}
