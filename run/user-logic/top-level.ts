import { compileFunction } from 'node:vm';

export const SCRIPT_NAME = 'compiled-strategy';

type Require = (name: string) => unknown;
type Kept = () => readonly unknown[];

/** Each call of the result runs a CommonJS script afresh, and gives its exports. */
export function topLevelOf(code: string, require: Require): () => unknown {
  const run = compile(code);
  return () => {
    const module = { exports: {} };
    run(module, module.exports, require);
    return module.exports;
  };
}

/**
 * The same for the result of `keepingClasses`. A script that stores anything on its classes or functions would carry
 * that from maze to maze, so from the moment that it does, `plain` is used in its place.
 */
export function topLevelKeepingClasses(code: string, require: Require, plain: () => unknown): () => unknown {
  const module = { exports: {} };
  const passes = compile(code)(module, module.exports, require) as Iterator<Kept, never>;
  let first: { kept: Kept; state: readonly unknown[] } | undefined;
  let canKeep = true;
  const isUnchanged = (): boolean => {
    const state = first ? stateOf(first.kept()) : [];
    return (
      state.length === (first?.state.length ?? 0) &&
      state.every((part, index) => part === first?.state[index])
    );
  };
  return () => {
    if (!canKeep || !isUnchanged()) {
      canKeep = false;
      return plain();
    }
    // A pass that throws ends the generator.
    canKeep = false;
    module.exports = {};
    const kept = passes.next().value;
    first ??= { kept, state: stateOf(kept()) };
    // A second pass may have added to what the first one set up.
    if (!isUnchanged()) return plain();
    canKeep = kept().every(holdsOnlyCode);
    return module.exports;
  };
}

function compile(code: string): (...args: unknown[]) => unknown {
  return compileFunction(code, ['module', 'exports', 'require'], { filename: SCRIPT_NAME }) as () => unknown;
}

function withPrototype(kept: unknown): object[] {
  return typeof kept === 'function' ? [kept, ...(kept.prototype ? [kept.prototype] : [])] : [];
}

function propertiesOf(owner: object): [PropertyKey, PropertyDescriptor][] {
  return Reflect.ownKeys(owner).map((key) => [key, Object.getOwnPropertyDescriptor(owner, key) ?? {}]);
}

/** Everything that can be seen of these classes and functions, to be compared by identity. */
function stateOf(kept: readonly unknown[]): unknown[] {
  const properties = kept.flatMap(withPrototype).flatMap(propertiesOf);
  return [...kept, ...properties.flatMap(([key, { value, get }]) => [key, value ?? get])];
}

/** An object that hangs on a class could change inside, unseen. And a frozen class cannot be set up a second time. */
function holdsOnlyCode(kept: unknown): boolean {
  return withPrototype(kept).every(
    (owner) =>
      Object.isExtensible(owner) &&
      propertiesOf(owner).every(
        ([key, { value, configurable }]) =>
          key === 'prototype' || (configurable && (typeof value !== 'object' || value === null)),
      ),
  );
}
