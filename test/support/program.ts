import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { projectRoot } from './cli.ts';

/** The command line in this process, where a refusal is an error thrown. */
export async function liveProgram() {
  const program = new Command('micromouse').exitOverride().configureOutput({ writeErr() {} });
  const folder = join(projectRoot, 'cli/commands');
  for (const name of readdirSync(folder)) {
    (await import(join(folder, name, name.endsWith('.ts') ? '' : 'index.ts'))).register?.(program);
  }
  return program;
}

/** The command line with every action taken out, so that a command for a robot can be checked without one. */
export async function idleProgram() {
  const program = await liveProgram();
  return { program, leaves: leavesOf(program).map((command) => command.action(() => {})) };
}

export function leavesOf(command) {
  return command.commands.length > 0 ? command.commands.flatMap(leavesOf) : [command];
}

/** Such as "board check". */
export function fullName(command) {
  return command.parent?.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();
}
