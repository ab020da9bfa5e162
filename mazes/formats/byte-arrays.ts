import { InputError } from '../../firmware-logic/input-error.ts';
import { lineAt } from '../../host/text.ts';
import type { Maze } from '../maze.ts';
import { notesOf } from './cell-marks.ts';
import { mazeFromWallBits, wallBits } from './wall-bits.ts';

// A flat list stores no size, so the number of cells has to tell it.
export const FLAT_SIDES = [16, 32];
const MIN_FLAT_CELLS = 16 * 16;
export const MAX_C_ARRAY_SIDE = 128;

export const C_LEGEND = 'from the south-west. Walls: north 1, east 2, south 4, west 8.';

interface BracedList {
  readonly words: RegExpExecArray[];
  /** The length of each inner list, as in `maze[5][10]`. */
  readonly columnLengths: number[];
}

const MAX_SOURCE_CHARACTERS = 2 ** 20;
const COMMENT_OR_STRING = /\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\r\n]*"|^[ \t]*#[^\r\n]*/gm;
const C_INTEGER = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)[ul]*$/i;

/** Plain text that happens to have such a length counts only if it could begin with the south-west corner. */
export function hasBinarySize(bytes: Uint8Array): boolean {
  const isText = (byte: number): boolean => (byte >= 0x20 && byte < 0x7f) || byte === 0x0a || byte === 0x0d;
  const southWestIsWalled = (bytes[0] & 0x0c) === 0x0c;
  return FLAT_SIDES.includes(Math.sqrt(bytes.length)) && (southWestIsWalled || !bytes.every(isText));
}

export function readBinary(bytes: Uint8Array, name: string): Maze {
  return mazeFromWallBits(bytes, Math.sqrt(bytes.length), (index) => `${name}: byte ${index}`);
}

export function hasCArray(source: string): boolean {
  return /[={]\s*\{|\{\s*\d/.test(withoutComments(source));
}

/** Blanked in place, so that an offset still leads to its line. */
function withoutComments(source: string): string {
  return source.replace(COMMENT_OR_STRING, (comment) => comment.replace(/[^\r\n]/g, ' '));
}

export function writeBinary({ walls }: Maze): Uint8Array {
  return Uint8Array.from({ length: walls.cellCount }, (_, index) =>
    wallBits(walls, Math.floor(index / walls.height), index % walls.height),
  );
}

export function readCArray(source: string, name: string): Maze {
  if (source.length > MAX_SOURCE_CHARACTERS)
    throw new InputError(`${name}: too large, a C file may have 1 MiB`);
  const code = withoutComments(source);
  const where = (offset: number): string => `${name}:${lineAt(code, offset)}`;
  const lists = bracedLists(code).sort((a, b) => b.words.length - a.words.length);
  const mazes = lists.filter((list) => heightOf(list) > 0);
  if (mazes.length === 0 || mazes[0].words.length < Math.min(lists[0].words.length, MIN_FLAT_CELLS)) {
    const words = lists[0]?.words ?? [];
    const found = words.length > 0 ? `this list has ${words.length} values` : 'no list in braces found';
    throw new InputError(
      `${where(words[0]?.index ?? 0)}: ${found}. A maze has 256 or 1024, or columns of equal length, each in braces`,
    );
  }
  const [{ words }, second] = mazes;
  // A shorter list is some other table, such as the steps of each heading.
  if (second && second.words.length >= Math.min(words.length, MIN_FLAT_CELLS))
    throw new InputError(`${where(second.words[0].index)}: a second maze starts here. Keep one`);
  const bits = Uint8Array.from(words, ({ 0: text, index }) => {
    const value = Number(C_INTEGER.exec(text)?.[1].replace(/^0(?=\d)/, '0o'));
    if (value <= 0xff) return value;
    throw new InputError(`${where(index)}: this list has a value that is not a number from 0 to 255`);
  });
  const height = heightOf(mazes[0]);
  if (Math.max(height, words.length / height) > MAX_C_ARRAY_SIDE)
    throw new InputError(`${where(words[0].index)}: a C array may have ${MAX_C_ARRAY_SIDE} cells a side`);
  return mazeFromWallBits(bits, height, (index) => where(words[index].index));
}

/** 0 for a list that does not have the shape of a maze. */
function heightOf({ words, columnLengths }: BracedList): number {
  const side = Math.sqrt(words.length);
  if (columnLengths.length < 2 && FLAT_SIDES.includes(side)) return side;
  const height = words.length / columnLengths.length;
  return columnLengths.length > 0 && columnLengths.every((length) => length === height) ? height : 0;
}

/** The words within each outermost pair of braces. */
function bracedLists(code: string): BracedList[] {
  const lists: BracedList[] = [];
  let list: BracedList | undefined;
  let wordsSinceOpening = 0;
  let depth = 0;
  let previous = '';
  for (const token of code.matchAll(/[{};=]|[^\s,{};=]+/g)) {
    const [text] = token;
    if (text === '{' && (!list || previous === '=')) {
      list = { words: [], columnLengths: [] };
      lists.push(list);
      depth = 0;
    }
    if (text === ';') list = undefined;
    else if (text === '{') depth++;
    else if (text === '}') {
      if (--depth > 0 && wordsSinceOpening > 0) list?.columnLengths.push(wordsSinceOpening);
    } else if (text !== '=') list?.words.push(token);
    wordsSinceOpening = '{}'.includes(text) ? 0 : wordsSinceOpening + 1;
    previous = text;
  }
  return lists;
}

/** Flat in the two contest sizes, as other tools expect. Any other size needs two dimensions to tell it. */
export function writeCArray(maze: Maze): Uint8Array {
  const { width, height } = maze.walls;
  const isFlat = width === height && FLAT_SIDES.includes(width);
  const values = Array.from(
    writeBinary(maze),
    (bits) => `0x${bits.toString(16).toUpperCase().padStart(2, '0')}`,
  );
  const columns = Array.from({ length: width }, (_, x) => {
    const column = values.slice(x * height, (x + 1) * height).join(', ');
    return isFlat ? `  ${column},\n` : `  {${column}},\n`;
  });
  const [cell, dimensions] = isFlat
    ? [`x * ${height} + y`, `[${values.length}]`]
    : ['[x][y]', `[${width}][${height}]`];
  const comments = [`Cell ${cell}, ${C_LEGEND}`, ...notesOf(maze)].map((comment) => `/* ${comment} */\n`);
  return new TextEncoder().encode(
    `${comments.join('')}const unsigned char maze${dimensions} = {\n${columns.join('')}};\n`,
  );
}
