import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { projectRoot, scratchFolder } from '../../../support/cli.ts';
import { requireProgram } from '../../../support/programs.ts';

const samples = join(projectRoot, 'test/samples/mms');

/** The command that runs each sample program. */
export const SAMPLE_PROGRAMS = {
  Python: (context) => `"${requireProgram(context, 'python3')}" "${join(samples, 'flood.py')}"`,
  C(context) {
    const binary = join(scratchFolder(), 'corner-cutter');
    execFileSync(requireProgram(context, 'gcc'), ['-o', binary, join(samples, 'corner-cutter.c')]);
    return `"${binary}"`;
  },
};
