import { EAST, type Heading, NORTH } from '../../firmware-logic/maze/compass.ts';
import { UNKNOWN_IS_WALL, type WallMap } from '../../firmware-logic/maze/wall-map.ts';

/** Two mazes are near-duplicates when they differ in at most this share of the inner walls of the emptier one. */
const NEAR_SHARE = 0.1;

// The eight ways to lay a maze down are the combinations of these. The first is as it stands.
const FLIP_X = 1;
const FLIP_Y = 2;
const TRANSPOSE = 4;
const ORIENTATIONS = 8;

export interface Likeness {
  /** The name of the maze that was added earlier. */
  readonly original: string;
  /** 0 for a duplicate. */
  readonly differingWalls: number;
  /** The likeness shows only after turning or mirroring. */
  readonly isTurned: boolean;
}

/** The inner walls, two bits a cell. */
interface Print {
  readonly width: number;
  readonly height: number;
  readonly words: Int32Array;
  readonly wallCount: number;
}

/** Compares the walls of each maze with those of all before it. It keeps two bits a cell, not the mazes. */
export class DuplicateFinder {
  private readonly earlier: { name: string; print: Print }[] = [];

  /** Returns the earlier maze that is most like this one, if any is near. */
  add(name: string, walls: WallMap): Likeness | undefined {
    const upright = printOf(walls, 0);
    let best: Likeness | undefined;
    for (let orientation = 0; orientation < ORIENTATIONS && this.earlier.length > 0; orientation++) {
      const print = orientation === 0 ? upright : printOf(walls, orientation);
      for (const other of this.earlier) {
        if (other.print.width !== print.width || other.print.height !== print.height) continue;
        const near = NEAR_SHARE * Math.min(print.wallCount, other.print.wallCount);
        const limit = Math.min(near, (best?.differingWalls ?? Infinity) - 1);
        const differingWalls = countDifferences(print.words, other.print.words, limit);
        if (differingWalls <= limit)
          best = { original: other.name, differingWalls, isTurned: orientation > 0 };
      }
    }
    this.earlier.push({ name, print: upright });
    return best;
  }
}

function printOf(walls: WallMap, orientation: number): Print {
  const [flipsX, flipsY, transposes] = [FLIP_X, FLIP_Y, TRANSPOSE].map((bit) => (orientation & bit) !== 0);
  const [width, height] = transposes ? [walls.height, walls.width] : [walls.width, walls.height];
  const [alongX, alongY] = [flipsX ? EAST + 2 : EAST, flipsY ? NORTH + 2 : NORTH] as Heading[];
  const [right, up] = transposes ? [alongY, alongX] : [alongX, alongY];
  const origin = walls.cellAt(flipsX ? walls.width - 1 : 0, flipsY ? walls.height - 1 : 0);
  const words = new Int32Array(Math.ceil(walls.cellCount / 16));
  for (let y = 0, bit = 0; y < height; y++) {
    for (
      let x = 0, cell = origin + y * walls.offsets[up];
      x < width;
      x++, bit += 2, cell += walls.offsets[right]
    ) {
      const above = y + 1 < height && !walls.canPass(cell, up, UNKNOWN_IS_WALL);
      const beside = x + 1 < width && !walls.canPass(cell, right, UNKNOWN_IS_WALL);
      words[bit >> 5] |= (Number(above) | (Number(beside) << 1)) << (bit & 31);
    }
  }
  return { width, height, words, wallCount: words.reduce((sum, word) => sum + countBits(word), 0) };
}

/** Stops soon after `limit`, which unrelated mazes pass within a few words. */
function countDifferences(first: Int32Array, second: Int32Array, limit: number): number {
  let count = 0;
  for (let index = 0; index < first.length && count <= limit; index++)
    count += countBits(first[index] ^ second[index]);
  return count;
}

function countBits(word: number): number {
  let count = 0;
  for (let rest = word; rest !== 0; rest &= rest - 1) count++;
  return count;
}
