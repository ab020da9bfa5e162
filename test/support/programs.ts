import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of a system program. Without it the test is skipped, naming the Debian package to install. */
export function requireProgram(context, program, debianPackage = program) {
  const path = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((candidate) => existsSync(candidate));
  if (!path) context.skip(`needs ${program}: install the package "${debianPackage}"`);
  return path;
}
