import { expect } from 'vitest';
import { Random } from '../../mazes/random.ts';
import { translateAll } from './programs.ts';
import { randomProgram } from './random-program.ts';

const EDGES = [0, 1, -1, 3, 255, 32767, -32768, 65535, 2 ** 31 - 1, -(2 ** 31)];

/** Programs of odd seeds are reckless. `run` gives the results of their C. Returns how many steps were compared. */
export async function expectSameAsJavaScript(firstSeed, count, run) {
  const seeds = Array.from({ length: count }, (_, index) => firstSeed + index);
  const random = new Random(firstSeed);
  const inputs = [...EDGES, ...EDGES].map((edge) => [
    random.below(2) ? edge : random.below(2 ** 31) * 2 - 2 ** 31,
    random.below(256),
  ]);
  const programs = await translateAll(seeds.map((seed) => randomProgram(seed, seed % 2 === 1)));
  for (const [index, { refusal }] of programs.entries()) {
    // A big factor is taken for that of a hash.
    if (!/Write Math.imul/.test(refusal)) expect(refusal, `seed ${seeds[index]}`).toBeUndefined();
  }
  const translated = programs.filter(({ code }) => code);
  const results = run(translated, inputs);
  let compared = 0;
  for (const [place, { index, inJavaScript }] of translated.entries()) {
    const halts = seeds[index] % 2 === 1 && typeof results[place].at(-1) === 'string';
    const steps = halts ? results[place].slice(0, -1) : results[place];
    expect(steps, `seed ${seeds[index]}`).toEqual(
      inJavaScript(halts ? inputs.slice(0, steps.length) : inputs),
    );
    compared += steps.length;
  }
  return compared;
}
