import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../firmware-logic/input-error.ts';
import { decodeText } from './text.ts';

export const MEBIBYTE = 2 ** 20;

/** A path inside the package, whether this runs from the sources or from the build. */
export function packagePath(...parts: string[]): string {
  const manifest = createRequire(import.meta.url).resolve('micromouse-kit/package.json');
  return join(dirname(manifest), ...parts);
}

/** The system's own words for why it refused, such as "permission denied". */
export function causeOf(error: unknown): string | undefined {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
}

/** Runs file operations and turns the system's refusal into a message about `path`. */
export function withFile<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const cause = causeOf(error);
    throw cause ? new InputError(`${path}: ${cause}`) : error;
  }
}

export function readBytes(path: string, maxBytes: number): Uint8Array {
  return withFile(path, () => {
    const stats = statSync(path);
    // A device or a pipe has no size to check, and may never end.
    if (!stats.isFile()) throw new InputError(`${path}: this is not a file`);
    if (stats.size > maxBytes) {
      throw new InputError(`${path}: too large, the limit for such a file is ${maxBytes / MEBIBYTE} MiB`);
    }
    return readFileSync(path);
  });
}

export function readText(path: string, maxBytes: number): string {
  return decodeText(readBytes(path, maxBytes));
}
