import { join } from 'node:path';
import { downloadedMazesFolder } from '../mazes/node/collection.ts';

/** A folder of the public collection, such as `classic`. */
export function publicFolder(name: string): string {
  const collection = process.env.MICROMOUSE_MAZES ?? downloadedMazesFolder();
  if (collection) return join(collection, name);
  console.error(
    'This needs the public mazes: run `npm start -- mazes get`, or set MICROMOUSE_MAZES to their folder.',
  );
  process.exit(2);
}
