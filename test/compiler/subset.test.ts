import { describe, expect, test } from 'vitest';
import { requireProgram } from '../support/programs.ts';
import { inC, translateAll, WARNINGS } from './programs.ts';

const INPUTS = [0, 1, 2, 3, 5, -1, -7, 40, 2 ** 31 - 1, -(2 ** 31)].map((a, index) => [a, 3 * index]);

/** `setup` runs once, as a strategy's function does, and `body` in each step. Each is one line. */
const program = ([setup, body]) => `() => { ${setup}; return { step(a, b) { ${body} } }; }`;

const ORDINARY_CODE = {
  'a class with parameter properties, private members and a static table': [
    'class Q { static STEP = [1, 16]; #n = 0; constructor(private readonly size: number) {} push(x: number): number { return (this.#n = (this.#n + Q.STEP[x & 1]) % this.size); } }; const [p, q] = [new Q(7), new Q(100)]',
    'return p.push(a) * 1000 + q.push(b);',
  ],
  'two closures from one factory': [
    'const counter = (by) => { let n = 0; return () => (n += by); }; const [up, down] = [counter(2), counter(-3)]',
    'return (a > 0 ? up : down)() + up();',
  ],
  'a closure for each turn of a loop': [
    'const fs = []; for (let i = 0; i < 3; i++) fs.push(() => i++)',
    'return fs[b % 3]();',
  ],
  'an enum and a switch': [
    'enum Phase { Out, Back = 5 }; let phase = Phase.Out',
    'switch (phase) { case Phase.Out: if (a > 2) phase = Phase.Back; return 1; default: return 2; }',
  ],
  'for…of over a table of pairs': [
    'const DIRS = [[0, 1], [1, 0], [0, -1]] as const',
    'let sum = 0; for (const [dx, dy] of DIRS) sum += dx * b + dy; return sum;',
  ],
  'an array of objects': [
    'const cells = Array.from({ length: 4 }, () => ({ seen: false, visits: 0 }))',
    'const cell = cells[a & 3]; cell.visits++; const was = cell.seen; cell.seen = true; return was ? cell.visits : -1;',
  ],
  'a sum into an object that may be missing': [
    'const cells = [{ sum: 0 }, { sum: 1 }, undefined]',
    'return (cells[a === 9 ? b : a & 1].sum += b) + (cells[a & 3]?.sum ?? 0);',
  ],
  'objects that point at each other': [
    'const x = { n: 1 }, y = { n: 2, next: x }; x.next = y; let at = x',
    'at = at.next; return at.n;',
  ],
  'a variable that starts as undefined or null': [
    'let last: number | null = null',
    'let best: number | undefined; for (let i = 0; i < b; i++) if (best === undefined || i % 5 > best) best = i % 5; const was = last ?? -2; last = best ?? null; return was;',
  ],
  'division, rounded each way': [
    '',
    'return (Math.floor(a / 3) ^ Math.ceil(a / -4) ^ Math.round(a / 2) ^ ((a / (b + 1)) | 0)) + (a % 5);',
  ],
  'the usual random generators': [
    'let p = 1, q = 1, x = 1',
    'p = (p * 16807) % 2147483647; q = (q * 1664525 + 1013904223) >>> 0; x ^= x << 13; x ^= x >>> 17; return p ^ q ^ x;',
  ],
  'shifts by 32 and more, and into the sign': ['', 'return (1 << (b + 13)) ^ (a >> (b + 20)) ^ (a >>> -b);'],
  'side effects from left to right': [
    'let n = 0; const next = () => ++n; const t = new Int32Array(4); const f = (x, y, z) => x * 100 + y * 10 + z',
    'n = 0; t[n] = next(); n += next(); return f(n, next(), n++) + t[0];',
  ],
  'an index out of range that is only tested, compared or stored to': [
    'const t = Uint8Array.of(9, 8, 7)',
    't[a] = b; const d = t[a - (a >> 1)]; return (d < 9 ? 1 : 0) + (t[a] ? 2 : 0) + (t[a] === undefined ? 4 : 0) + (t[a] ?? 50) * 8;',
  ],
  'views of one buffer': [
    'const w = new Int32Array(2), v = new Uint8Array(w.buffer, 2, 4), o = { v: 0 }',
    'w[0] = a; v[3] = b; return v[1] ^ w[1] ^ o.v++;',
  ],
  'anything in a branch that is never taken': [
    'const DEBUG = false',
    'if (DEBUG) console.log("a is " + a / 3, [a]); return b;',
  ],
  'names that C has taken': [
    'const NULL = 3; let int = 1, AT = 2; const halt = (char) => (int += char)',
    'AT++; const main = halt(b); return main + NULL + AT; /* ??/ */',
  ],
};

const HALTS = {
  'arithmetic on a missing element': [['const t = [1, 2, 3]', 'return t[a] + 1;'], 3, 'index'],
  'a write past the end of a plain array': [['const t = [1, 2, 3]', 't[a] = 1; return t[0];'], 3, 'index'],
  'a sum beyond 32 bits': [['', 'return a + 1 > 0 ? 1 : 0;'], 8, 'overflow'],
  'a product beyond 32 bits': [['', 'const area = a * a; return area & 1;'], 8, 'overflow'],
  'a division by zero': [['', 'return 6 % ((a & 7) - 2);'], 2, 'division'],
  'a field of undefined': [
    ['let cell = { n: 1 }', 'if (a === 3) cell = undefined; return cell.n;'],
    3,
    'undefined',
  ],
  'a throw': [['', 'if (a < 0) throw new Error("bad " + a); return 1;'], 5, 'throw'],
};

const REFUSALS = [
  ['', 'return a / 2;', '`a / 2` can leave a fraction. Write Math.floor(a / b)'],
  [
    'const weight = 1.5',
    'return a * weight;',
    '`weight` may be 1.5, and the chip has only integers. Scale it',
  ],
  [
    '',
    'let best = Infinity; return best;',
    '`Infinity` may be Infinity, and the chip has only integers. Use 0x7fffffff',
  ],
  [
    '',
    'const cell = { x: a }; return cell.x;',
    '`{ x: a }` makes an object, and the chip has no heap. Make it once',
  ],
  [
    '',
    'const f = () => a; return f();',
    'makes a function, and the chip has no heap. Declare it outside next()',
  ],
  [
    'const list = []',
    'list.push(a); return 0;',
    '`list.push` is not a plain function with its source at hand. Use a typed array and a count',
  ],
  ['const seen = new Set()', 'return +seen.has(a);', 'In place of a Map or a Set, use a typed array'],
  [
    'const seen = new Set([1])',
    'for (const x of seen) return x; return 0;',
    '`seen` needs an array. Copy the items into one',
  ],
  [
    'const seen = {}',
    'seen[a] = 1; return 0;',
    'would change the size of an array or an object. Use a typed array',
  ],
  [
    'const t = [1]',
    'return +t.some((x) => x > a);',
    '`t.some` is not a plain function with its source at hand. Write it out',
  ],
  ['', 'return Math.random();', 'Use a generator of your own'],
  ['', 'console.log(a); return 0;', 'Put it behind a constant'],
  [
    'const f = (n) => (n > 0 ? f(n - 1) : 0)',
    'return f(b);',
    "`f(n - 1)` is recursive, and the chip's stack is small. Use a loop",
  ],
  [
    'let seed = 1',
    'return (seed = (seed * 1103515245 + 12345) & 0x7fffffff);',
    'can pass 2^53, where JavaScript rounds. Write Math.imul',
  ],
  ['const t = new Float32Array(2)', 'return t[0];', '`t[0]` is in a Float32Array. Use an Int32Array'],
  ['let x = 1', "if (a) x = 'far'; return x === 1 ? 1 : 0;", 'is sometimes a number and sometimes a string'],
  ['', "return ('cell' + a).length;", 'may be a string or an object'],
  ['', 'return +(a == true);', 'converts between types. Write `===`'],
  [
    'const o = { n: 0, get next() { return this.n++; } }',
    'return o.next;',
    'the getter `o.next` changes something. Make it a method',
  ],
  ['const o = Object.freeze({ n: 0 })', 'return (o.n = a);', 'is a setter, inherited or frozen'],
  [
    'const o = { f() { return 1; } }, g = o.f.bind(o)',
    'return g();',
    'In place of `bind`, write an arrow function',
  ],
  [
    'const t = new Uint8Array(4), u = t.subarray(1)',
    't.set(u); return t[0];',
    'copies between views that overlap. Use `copyWithin`',
  ],
  ['', 'var x = a; return x;', 'uses `var`. Write `let` or `const`'],
  ['', 'try { return a; } catch { return 0; }', 'catches errors, which C cannot'],
  ['', '[a, b] = [b, a]; return a;', 'assigns to several places. Assign to one at a time'],
  ['', 'return missing;', '`missing` is not declared'],
];

describe('the subset', () => {
  test('gives in C what it gives in JavaScript, or halts where it cannot', async (context) => {
    requireProgram(context, 'gcc');
    const [ordinary, halting] = [Object.entries(ORDINARY_CODE), Object.entries(HALTS)];
    const sources = [...ordinary.map(([, lines]) => lines), ...halting.map(([, [lines]]) => lines)];
    const programs = await translateAll(sources.map(program), 'programs.ts');
    expect(programs.flatMap(({ refusal }) => refusal ?? [])).toEqual([]);
    const results = inC(programs, INPUTS, ['-std=c99', '-pedantic', ...WARNINGS]);
    for (const [index, [name]] of ordinary.entries())
      expect(results[index], name).toEqual(programs[index].inJavaScript(INPUTS));
    for (const [place, [name, [, steps, cause]]] of halting.entries()) {
      const index = ordinary.length + place;
      expect(results[index], name).toEqual([
        ...programs[index].inJavaScript(INPUTS.slice(0, steps)),
        `halt: ${cause}`,
      ]);
    }
  });

  test('refuses the rest with the file, the line, the cause and what to write', async () => {
    const programs = await translateAll(REFUSALS.map(program));
    for (const [index, [, , message]] of REFUSALS.entries()) {
      expect(programs[index].refusal).toContain(message);
      expect(programs[index].refusal).toMatch(new RegExp(`^programs.js:${index + 1}:\\d+: `));
    }
  });

  test("keeps the source's names and comments, and puts what never changes in flash", async () => {
    const [{ code, ram }] = await translateAll([
      `() => {
        /** By heading. */
        const TURN_COSTS = [0, 300, 700, 300];
        /** The most that is counted. */
        const MAX_VISITS = 9;
        class Tally {
          visits = new Int32Array(100);
          neverRead = new Int32Array(100);
          // Counts a visit.
          add(cell) {
            this.neverRead[cell] = 1;
            // It stops at the limit.
            this.visits[cell] = Math.min(this.visits[cell] + 1, MAX_VISITS);
          }
        }
        const tally = new Tally();
        return { step(a, b) { tally.add(b % 100); return TURN_COSTS[a & 3] + tally.visits[0]; } };
      }`,
    ]);
    expect(code).toContain('static ROM int16_t TURN_COSTS[4] = {0, 300, 700, 300};');
    expect(code).toContain('/* The most that is counted. */\n#define MAX_VISITS 9');
    expect(code).toContain(`/* Counts a visit. */
static void Tally_add(int cell) {
  /* It stops at the limit. */
  tally_visits[cell] = min_int(tally_visits[cell] + 1, MAX_VISITS);
}`);
    expect(ram).toEqual([{ name: 'tally.visits', bytes: 100, isArray: true }]);
  });
});
