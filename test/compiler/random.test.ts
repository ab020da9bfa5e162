import { expect, test } from 'vitest';
import { requireProgram } from '../support/programs.ts';
import { inC } from './programs.ts';
import { expectSameAsJavaScript } from './random-programs.ts';

test('random programs give in C what they give in JavaScript', async (context) => {
  requireProgram(context, 'gcc');
  const run = (programs, inputs) =>
    inC(programs, inputs, ['-std=c99', '-fsanitize=undefined', '-fno-sanitize-recover=all']);
  expect(await expectSameAsJavaScript(1, 6, run)).toBeGreaterThanOrEqual(40);
}, 120_000);
