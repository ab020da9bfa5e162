import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './cli.ts';

/** The path of a file as a release stored it. */
export const stored = (name) => join(projectRoot, 'test/samples/stored', name);

export const storedText = (name) => readFileSync(stored(name), 'utf8');
