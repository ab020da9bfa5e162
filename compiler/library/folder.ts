import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withFile } from '../../host/files.ts';
import { checkOutputs, markedKind, writeWhole } from '../../host/outputs.ts';
import { type CompiledMouse, template } from './compile-mouse.ts';

const MADE_BY_COMPILE = markedKind('a file that `micromouse compile` wrote', /`micromouse compile`/);

/** These make the folder a library. They do not depend on the logic, so a builder's own version of one is left alone. */
const EXTRAS = [
  'library.properties',
  'CMakeLists.txt',
  'examples/SelfContained/SelfContained.ino',
  'examples/plain/main.c',
];

/** Writes the library, and gives the paths of its files. */
export function writeLibrary(
  folder: string,
  { source, header }: CompiledMouse,
  inputs: readonly (string | undefined)[],
): string[] {
  const isNew = (name: string): boolean => !existsSync(join(folder, name));
  const files = [
    ['mouse_logic.c', source],
    ['mouse_logic.h', header],
    ...['mouse_logic_link.h', ...EXTRAS.filter(isNew)].map((name) => [name, template(name)]),
  ].map(([name, text]) => ({ path: join(folder, name), text }));
  const makeFolder = (path: string): unknown => withFile(path, () => mkdirSync(path, { recursive: true }));
  makeFolder(folder);
  checkOutputs(
    files.filter(({ path }) => existsSync(dirname(path))).map(({ path }) => [path, MADE_BY_COMPILE]),
    inputs,
  );
  for (const { path, text } of files) {
    makeFolder(dirname(path));
    writeWhole(path, text);
  }
  return files.map(({ path }) => path);
}
