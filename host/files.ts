import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../firmware-logic/input-error.ts';

export const MEBIBYTE = 2 ** 20;

/** A path inside the package, whether this runs from the sources or from the build. */
export function packagePath(...parts: string[]): string {
  const manifest = createRequire(import.meta.url).resolve('micromouse-kit/package.json');
  return join(dirname(manifest), ...parts);
}

/** Runs file operations and turns the system's refusal into a message about `path`. */
export function withFile<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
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
  return new TextDecoder().decode(readBytes(path, maxBytes));
}

/** Replaces the file in one step, so a failed write leaves the old one whole. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  // The library's own write takes a partial one, as on a full disk, for success. Node's goes on until it fails.
  const tmpfileCreated = (temporary: string): void => writeFileSync(temporary, content);
  withFile(path, () => writeFileAtomic.sync(path, '', { tmpfileCreated }));
}
