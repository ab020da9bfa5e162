import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { ZodType } from 'zod';
import { InputError } from '../firmware-logic/input-error.ts';
import { lineAt } from './text.ts';

const STRICT_JSON = { disallowComments: true, allowTrailingComma: false };
const MAX_FAULTS_NAMED = 3;

/** JSON text and where it stands. People edit these files by hand, so each fault is named by its line. */
export class StoredJson {
  readonly value: unknown;
  private readonly text: string;
  private readonly name: string;
  private readonly firstLine: number;

  constructor(text: string, name: string, firstLine = 1) {
    this.text = text;
    this.name = name;
    this.firstLine = firstLine;
    try {
      this.value = JSON.parse(text);
    } catch {
      // Node's own message often gives no position.
      const faults: ParseError[] = [];
      this.tree(faults);
      const [fault] = faults;
      const cause = fault ? printParseErrorCode(fault.error).replace(/\B[A-Z]/g, ' $&') : 'nested too deeply';
      throw this.error(fault?.offset ?? 0, `this is not valid JSON (${cause.toLowerCase()})`);
    }
  }

  /** Checks the marks that each of our formats carries, so that a wrong or a newer file is named as such. */
  requireFormat(format: string, version: number): this {
    const marks = (this.value ?? {}) as { format?: unknown; version?: unknown };
    if (marks.format !== format) {
      const cause = `this is not a ${format} file, which begins with "format": "${format}"`;
      throw this.error(this.offsetOf(['format']), cause);
    }
    if (typeof marks.version === 'number' && marks.version > version) {
      const cause = `this is version ${marks.version} of the format. Update micromouse-kit to read it.`;
      throw this.error(this.offsetOf(['version']), cause);
    }
    return this;
  }

  validate<Value>(schema: ZodType<Value>): Value {
    const parsed = schema.safeParse(this.value);
    if (parsed.success) return parsed.data;
    const faults = parsed.error.issues.slice(0, MAX_FAULTS_NAMED).map((issue) => {
      const place = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path;
      return this.error(
        this.offsetOf(place),
        [issue.path.join('.'), issue.message].filter(Boolean).join(': '),
      );
    });
    throw new InputError(faults.map(({ message }) => message).join('\n'));
  }

  /** Where a value stands or, if it is missing, the nearest object that should hold it. */
  private offsetOf(path: readonly PropertyKey[]): number {
    let node = this.tree();
    for (const key of path) node = node && (findNodeAtLocation(node, [key as string | number]) ?? node);
    return node?.offset ?? 0;
  }

  private tree(faults: ParseError[] = []): ReturnType<typeof parseTree> {
    try {
      return parseTree(this.text, faults, STRICT_JSON);
    } catch {
      // Thousands of open brackets overflow the parser's stack.
      return undefined;
    }
  }

  private error(offset: number, cause: string): InputError {
    const line = this.firstLine + lineAt(this.text, offset) - 1;
    return new InputError(`${this.name}:${line}: ${cause}`);
  }
}
