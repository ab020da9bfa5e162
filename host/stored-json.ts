import type { ZodType } from 'zod';
import { InputError } from '../firmware-logic/input-error.ts';

export function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // People edit profiles by hand, and an editor shows lines, not offsets.
    const cause = (error as Error).message.replace(/ in JSON at position (\d+).*/, (_, offset) =>
      text.includes('\n') ? ` on line ${text.slice(0, Number(offset)).split('\n').length}` : '',
    );
    throw new InputError(`${where}: this is not valid JSON (${cause})`);
  }
}

/** Checks the marks that each of our formats carries, so that a wrong or a newer file is named as such. */
export function requireFormat(value: unknown, format: string, version: number, where: string): void {
  const marks = (value ?? {}) as { format?: unknown; version?: unknown };
  if (marks.format !== format) {
    throw new InputError(`${where}: this is not a ${format} file, which begins with "format": "${format}"`);
  }
  if (typeof marks.version === 'number' && marks.version > version) {
    throw new InputError(
      `${where}: this is version ${marks.version} of the format. Update micromouse-kit to read it.`,
    );
  }
}

export function validate<Value>(schema: ZodType<Value>, value: unknown, where: string): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const describe = ({ path, message }: { path: PropertyKey[]; message: string }): string =>
    [where, path.join('.'), message].filter(Boolean).join(': ');
  throw new InputError(parsed.error.issues.slice(0, 3).map(describe).join('\n'));
}
