import { InputError } from '../../firmware-logic/input-error.ts';
import type { Maze } from '../maze.ts';
import { ALL_SIDES } from '../sides.ts';
import { drawingLines, type Line } from './lines.ts';
import { mazeFromWallBits } from './wall-bits.ts';

// Two formats that give each cell one number, on a line for each row or column.

interface Row extends Line {
  readonly values: string[];
}

const HEX_VALUE = /^(0x)?[\da-f]{1,2}$/i;
const DECIMAL_VALUE = /^\d+$/;
const MAX_GRID_SIDE = 1024;

function rowOf(line: Line): Row {
  return { ...line, values: line.text.split(/[\s,;]+/, MAX_GRID_SIDE + 2).filter(Boolean) };
}

const holds = (pattern: RegExp, { values }: Row): boolean =>
  values.length > 1 && values.every((value) => pattern.test(value));

function fail(name: string, row: Row, cause: string): never {
  throw new InputError(`${name}:${row.number}: ${cause}`);
}

function requireEvenRows(rows: readonly Row[], length: number, pattern: RegExp, name: string): void {
  if (Math.max(length, rows.length) > MAX_GRID_SIDE)
    fail(name, rows[0], `a grid of numbers may have ${MAX_GRID_SIDE} cells a side`);
  for (const row of rows) {
    if (row.values.length !== length)
      fail(name, row, `this line has ${row.values.length} values, and should have ${length}`);
    if (!holds(pattern, row)) fail(name, row, 'this line has a value that is not a number');
  }
}

/** The south-west cell has a south and a west wall, so its value ends in a letter, as no decimal number does. */
const HAS_SOUTH_WEST_WALLS = /[c-f]$/i;

export function hasHexRows(lines: readonly Line[]): boolean {
  return lines.some((line) => /[a-f]/i.test(line.text) && holds(HEX_VALUE, rowOf(line)));
}

/** A line for each row, north first, of wall bits in hexadecimal. */
export function readHexRows(text: string, name: string): Maze {
  const all = drawingLines(text, name).map(rowOf);
  // A row with a slip in it must be reported, and not passed over as a note.
  const isRow = (row: Row): boolean =>
    holds(HEX_VALUE, row) || row.values.filter((value) => HEX_VALUE.test(value)).length > 3;
  const last = all.findLastIndex(isRow);
  let first = all.findIndex(isRow);
  const width = all[last].values.length;
  if (!HAS_SOUTH_WEST_WALLS.test(all[last].values[0]))
    fail(name, all[last], 'the last row has no south boundary. Is a row missing?');
  // The size may stand above, as in "16 16".
  if (first < last && all[first].values.map(Number).sort().join() === [width, last - first].sort().join())
    first++;
  const rows = all.slice(first, last + 1).reverse();
  requireEvenRows(rows, width, HEX_VALUE, name);
  const height = rows.length;
  const bits = Uint8Array.from({ length: width * height }, (_, index) =>
    Number.parseInt(rows[index % height].values[Math.floor(index / height)], 16),
  );
  return mazeFromWallBits(bits, height, (index) => `${name}:${rows[index % height].number}`);
}

function findSizeLine(lines: readonly Line[]): number {
  return lines.findIndex(({ text }, index) => {
    if (!DECIMAL_VALUE.test(text) || !lines[index + 1]) return false;
    const column = rowOf(lines[index + 1]);
    // The first cell is the south-west corner, which can be open only to the north and the east.
    return (
      column.values.length === Number(text) &&
      holds(DECIMAL_VALUE, column) &&
      Number(column.values[0]) <= 0b11
    );
  });
}

export function hasUdacityColumns(lines: readonly Line[]): boolean {
  return findSizeLine(lines) >= 0;
}

/** The size, then a line for each column from the west, of its cells from the south. A set bit is an open side. */
export function readUdacityColumns(text: string, name: string): Maze {
  const all = drawingLines(text, name).map(rowOf);
  const sizeLine = findSizeLine(all);
  const side = Number(all[sizeLine].text);
  const columns = all.slice(sizeLine + 1, all.findLastIndex((row) => holds(DECIMAL_VALUE, row)) + 1);
  requireEvenRows(columns, side, DECIMAL_VALUE, name);
  if (columns.length !== side)
    fail(name, all[sizeLine], `the size is ${side}, but ${columns.length} lines of cells follow`);
  const bits = Uint8Array.from({ length: side * side }, (_, index) => {
    const column = columns[Math.floor(index / side)];
    const open = Number(column.values[index % side]);
    return open <= ALL_SIDES
      ? ~open
      : fail(name, column, `${open} is no set of open sides, which goes up to 15`);
  });
  return mazeFromWallBits(bits, side, (index) => `${name}:${columns[Math.floor(index / side)].number}`);
}
