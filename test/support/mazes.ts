import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { ABSENT, PRESENT, WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { bundledMazesFolder, findMazeFiles, loadMaze } from '../../mazes/node/maze-files.ts';
import { Random } from '../../mazes/random.ts';

export const publicCollection = process.env.MICROMOUSE_MAZES;

/** Our own mazes and, where they are at hand, these folders of the public ones, each as `{ path, maze }`. */
export function testMazes(...publicFolders) {
  const folders = publicCollection ? publicFolders.map((folder) => join(publicCollection, folder)) : [];
  return findMazeFiles([bundledMazesFolder(), ...folders]).map((path) => ({ path, maze: loadMaze(path) }));
}

/** The rows of one of our tables of results on the public mazes, each with its `maze` loaded. None without those. */
export function publicTable(fileName) {
  if (!publicCollection) return [];
  const [columns, ...rows] = readFileSync(
    new URL(`../samples/public-mazes/${fileName}`, import.meta.url),
    'utf8',
  )
    .trim()
    .split('\n')
    .map((line) => line.trim().split(','));
  return rows.map((cells) => ({
    ...Object.fromEntries(columns.map((column, index) => [column, cells[index]])),
    name: cells[0],
    maze: loadMaze(join(publicCollection, cells[0])),
  }));
}

/** Mazes that obey no rule: any shape, walls anywhere, any start pose, and a goal that may be scattered or walled off. */
export function lawlessMazes(maxSide) {
  const side = fc.integer({ min: 1, max: maxSide });
  return fc
    .tuple(side, side, fc.integer({ min: 0, max: 55 }), fc.nat())
    .map(([width, height, percent, seed]) => {
      const random = new Random(seed);
      const walls = new WallMap(width, height, ABSENT);
      for (let index = 0; index < 2 * walls.cellCount; index++) {
        if (random.chance(percent / 100)) walls.setWall(index >> 1, index & 1, PRESENT);
      }
      const anyCell = () => [random.below(width), random.below(height)];
      const [x, y] = anyCell();
      return {
        walls,
        start: { x, y, heading: random.below(4) },
        goal: Array.from({ length: 1 + random.below(3) }, anyCell),
      };
    });
}
