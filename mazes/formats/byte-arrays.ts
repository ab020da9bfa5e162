import { InputError } from '../../firmware-logic/input-error.ts';
import type { Maze } from '../maze.ts';
import { mazeFromWallBits, wallBits } from './wall-bits.ts';

// Neither format stores a size, so the number of cells has to tell it.
export const BINARY_SIDES = [16];
export const C_ARRAY_SIDES = [16, 32];

const MAX_SOURCE_CHARACTERS = 2 ** 20;
const COMMENT_OR_STRING = /\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\r\n]*"|^[ \t]*#[^\r\n]*/gm;
const C_INTEGER = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)[ul]*$/i;

export function readBinary(bytes: Uint8Array, name: string): Maze {
  const side = Math.sqrt(bytes.length);
  if (!BINARY_SIDES.includes(side)) {
    throw new InputError(
      `${name}: a .maz file has 256 bytes, not ${bytes.length}. If this is a drawing, name it .txt`,
    );
  }
  return mazeFromWallBits(bytes, side, (index) => `${name}: byte ${index}`);
}

export function writeBinary({ walls }: Maze): Uint8Array {
  return Uint8Array.from({ length: walls.cellCount }, (_, index) =>
    wallBits(walls, Math.floor(index / walls.height), index % walls.height),
  );
}

export function readCArray(source: string, name: string): Maze {
  if (source.length > MAX_SOURCE_CHARACTERS)
    throw new InputError(`${name}: too large, a C file may have 1 MiB`);
  // Blanked in place, so that an offset still leads to its line.
  const code = source.replace(COMMENT_OR_STRING, (comment) => comment.replace(/[^\r\n]/g, ' '));
  const where = (offset: number): string => `${name}:${code.slice(0, offset).split(/\r\n?|\n/).length}`;
  const lists = bracedLists(code).sort((a, b) => b.length - a.length);
  const mazes = lists.filter((list) => C_ARRAY_SIDES.includes(Math.sqrt(list.length)));
  if (mazes.length > 1)
    throw new InputError(`${where(mazes[1][0].index)}: a second maze starts here. Keep one`);
  if (mazes.length === 0) {
    const found = lists[0]?.length ? `this list has ${lists[0].length} values` : 'no list in braces found';
    throw new InputError(
      `${where(lists[0]?.[0]?.index ?? 0)}: ${found}. A maze has 256 values, or 1024 for 32×32`,
    );
  }
  const [values] = mazes;
  const bits = Uint8Array.from(values, ({ 0: text, index }) => {
    const value = Number(C_INTEGER.exec(text)?.[1].replace(/^0(?=\d)/, '0o'));
    if (value <= 0xff) return value;
    throw new InputError(`${where(index)}: this list has a value that is not a number from 0 to 255`);
  });
  return mazeFromWallBits(bits, Math.sqrt(bits.length), (index) => where(values[index].index));
}

/** The words within each outermost pair of braces, so that `maze[16][16]` reads like `maze[256]`. */
function bracedLists(code: string): RegExpExecArray[][] {
  const lists: RegExpExecArray[][] = [];
  let isInList = false;
  let previous = '';
  for (const token of code.matchAll(/[{};=]|[^\s,{};=]+/g)) {
    const [text] = token;
    if (text === '{' && (!isInList || previous === '=')) {
      lists.push([]);
      isInList = true;
    } else if (text === ';') isInList = false;
    else if (isInList && !'{}='.includes(text)) lists[lists.length - 1].push(token);
    previous = text;
  }
  return lists;
}

export function writeCArray(maze: Maze): Uint8Array {
  const side = maze.walls.height;
  const values = Array.from(
    writeBinary(maze),
    (bits) => `0x${bits.toString(16).toUpperCase().padStart(2, '0')},`,
  );
  const columns = Array.from(
    { length: side },
    (_, x) => `  ${values.slice(x * side, (x + 1) * side).join(' ')}\n`,
  );
  const comment = `/* Cell x * ${side} + y, from the south-west. Walls: north 1, east 2, south 4, west 8. */`;
  return new TextEncoder().encode(
    `${comment}\nconst unsigned char maze[${values.length}] = {\n${columns.join('')}};\n`,
  );
}
