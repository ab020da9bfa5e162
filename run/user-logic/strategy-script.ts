import { createRequire, SourceMap } from 'node:module';
import type { CreateStrategy, Params } from '../../firmware-logic/strategy.ts';
import { SCRIPT_NAME, topLevelKeepingClasses, topLevelOf } from './top-level.ts';

export const KIT_NAME = 'micromouse-kit';

/** A compiled strategy file, as plain data that can be sent to a thread or a process. */
export interface StrategyScript {
  /** As the user gave it. */
  readonly path: string;
  readonly file: string;
  /** CommonJS. */
  readonly code: string;
  /** The same from `keepingClasses`, where that applies. */
  readonly codeKeepingClasses?: string;
  readonly sourceMap: string;
}

/** Each call of the result runs the script's top level afresh, so that no maze inherits the variables of another. */
export function strategyLoader(
  { code, codeKeepingClasses, file }: StrategyScript,
  kit: object,
): () => CreateStrategy {
  const exports = strictCopyOf(kit);
  const require = (name: string): unknown => (name === KIT_NAME ? exports : createRequire(file)(name));
  const plain = topLevelOf(code, require);
  const topLevel = codeKeepingClasses ? topLevelKeepingClasses(codeKeepingClasses, require, plain) : plain;
  return () => {
    const module = topLevel() as { default?: CreateStrategy; params?: Params };
    const create = module.default ?? module;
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
    return Object.assign(checked, { params: module.params ?? create.params });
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
