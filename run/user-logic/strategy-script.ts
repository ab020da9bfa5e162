import { createRequire, SourceMap } from 'node:module';
import { compileFunction } from 'node:vm';
import type { CreateStrategy, Params } from '../../firmware-logic/strategy.ts';

export const KIT_NAME = 'micromouse-kit';

/** A compiled strategy file, as plain data that can be sent to a thread or a process. */
export interface StrategyScript {
  /** As the user gave it. */
  readonly path: string;
  readonly file: string;
  /** CommonJS. */
  readonly code: string;
  readonly sourceMap: string;
}

const SCRIPT_NAME = 'compiled-strategy';

/** Each call of the result runs the script's top level afresh, so that no maze inherits the variables of another. */
export function strategyLoader({ code, file }: StrategyScript, kit: object): () => CreateStrategy {
  const exports = strictCopyOf(kit);
  const require = (name: string): unknown => (name === KIT_NAME ? exports : createRequire(file)(name));
  const topLevel = compileFunction(code, ['module', 'exports', 'require'], { filename: SCRIPT_NAME });
  return () => {
    const module = { exports: {} as { default?: CreateStrategy; params?: Params } };
    topLevel(module, module.exports, require);
    const create = module.exports.default ?? module.exports;
    if (typeof create !== 'function') {
      throw new TypeError(
        'the default export must be a function that takes the mouse and returns { next() { … } }',
      );
    }
    const checked: CreateStrategy = (...mouseAndParams) => {
      const strategy = create(...mouseAndParams);
      if (typeof strategy?.next === 'function') return strategy;
      throw new TypeError('the default export must return { next() { … } }');
    };
    return Object.assign(checked, { params: module.exports.params ?? create.params });
  };
}

/**
 * The type checker is not run, so this is where a misspelt import comes to light. Only a missing name reaches the
 * proxy, which is many times slower than the plain fields in front of it.
 */
function strictCopyOf(kit: object): object {
  const refuseMissing = new Proxy(
    {},
    {
      get(plainObject, name) {
        if (name in plainObject || typeof name === 'symbol' || name === '__esModule')
          return Reflect.get(plainObject, name);
        throw new ReferenceError(`${KIT_NAME} does not export "${name}"`);
      },
    },
  );
  const copy = Object.setPrototypeOf({ ...kit }, refuseMissing);
  return Object.defineProperty(copy, 'default', { value: copy });
}

/** What a script threw, with the place in the user's own file. */
export function describeThrown(thrown: unknown, { sourceMap }: StrategyScript): string {
  const frame = new RegExp(`${SCRIPT_NAME}:(\\d+):(\\d+)`).exec((thrown as Error | undefined)?.stack ?? '');
  const entry =
    frame && new SourceMap(JSON.parse(sourceMap)).findEntry(Number(frame[1]) - 1, Number(frame[2]) - 1);
  if (!entry || !('originalSource' in entry)) return String(thrown);
  return `${thrown} (${entry.originalSource}:${entry.originalLine + 1}:${entry.originalColumn + 1})`;
}
