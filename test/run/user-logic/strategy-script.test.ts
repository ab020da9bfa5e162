import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compileStrategy } from '../../../run/user-logic/compile-strategy.ts';
import { describeThrown, strategyLoader } from '../../../run/user-logic/strategy-script.ts';
import { scratchFolder } from '../../support/cli.ts';

const kit = { ONE: 1, Base: class {} };

async function compiled(source) {
  const path = join(scratchFolder(), 'mine.ts');
  writeFileSync(path, source);
  return compileStrategy(path);
}

/** The strategies of three mazes in a row, each of which has counted twice. */
async function threeMazes(topLevel, count) {
  const script = await compiled(`import { Base, ONE } from 'micromouse-kit';
    import * as kit from 'micromouse-kit';
    ${topLevel}
    class Search extends Base { next() { return ${count}; } }
    export default () => new Search();`);
  const load = strategyLoader(script, kit);
  return [1, 2, 3].map(() => {
    const strategy = load()({});
    return { type: strategy.constructor, counts: [strategy.next(), strategy.next()] };
  });
}

test.for([
  ['a variable', 'let n = 0;', 'n += ONE', true],
  ['a variable with no first value', 'let n;', 'n = (n ?? 0) + kit.ONE', true],
  ['an array', 'const { n } = { n: new Int32Array(1) };', '++n[0]', true],
  ['a closure', 'const count = ((n) => () => ++n)(0);', 'count()', true],
  [
    'a function',
    'let n = 0; function count() { return ++n; } const same = count;',
    'same === count && count()',
    true,
  ],
  [
    'an instance',
    'class C { static STEP = 1; #n = 0; add() { return this.#n += C.STEP; } } const c = new C();',
    'c.add()',
    true,
  ],
  ['a static field', 'class C { static n = 0; }', '++C.n', false],
  ['a static array', 'class C { static n = [0]; }', '++C.n[0]', false],
  ['a private static field', 'class C { static #n = 0; static add() { return ++C.#n; } }', 'C.add()', false],
  ['a property of a function', 'function f() {}', 'f.n = (f.n ?? 0) + 1', false],
  ['an array on a prototype', 'class C {} C.prototype.n ??= [0];', '++C.prototype.n[0]', false],
  [
    'a made-up parent',
    'const P = ((n) => class { add() { return ++n; } })(0); class C extends P {}',
    'new C().add()',
    false,
  ],
  ['a frozen class', 'let n = 0; class C {} C.step = 1; Object.freeze(C);', 'n += C.step', false],
])('a count kept in %s starts afresh for each maze', async ([, topLevel, count, keepsClasses]) => {
  const mazes = await threeMazes(topLevel, count);
  for (const { counts } of mazes) expect(counts).toEqual([1, 2]);
  // Classes that stay the same are what keeps such a file fast.
  expect(mazes[0].type === mazes[2].type).toBe(keepsClasses);
});

test('an error in a class names its place in the file', async () => {
  const script = await compiled(
    'class S {\n  next() {\n    throw new Error("lost");\n  }\n}\nexport default () => new S();',
  );
  const thrown = await Promise.resolve(strategyLoader(script, kit)()({}))
    .then((strategy) => strategy.next())
    .catch((error) => error);
  expect(describeThrown(thrown, script)).toMatch(/^Error: lost \(.*mine.ts:3:11\)$/);
});
