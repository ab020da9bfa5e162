import { InputError } from '../../firmware-logic/input-error.ts';
import { decodeText } from '../../host/text.ts';
import { hasSameMarks, hasSameWalls, type Maze } from '../maze.ts';
import { hasBinarySize, hasCArray, readBinary, readCArray } from './byte-arrays.ts';
import { hasCornerStart, withNotes } from './cell-marks.ts';
import { drawingLines, type Line } from './lines.ts';
import { hasHexRows, hasUdacityColumns, readHexRows, readUdacityColumns } from './number-grids.ts';
import { hasNumericCells, readNumeric } from './numeric.ts';
import {
  type BlockLayout,
  hasBlocks,
  NARROW,
  readBlocks,
  THREE_TO_A_WALL,
  TWO_TO_A_WALL,
  WIDE,
} from './read-blocks.ts';
import { hasDrawing, readDrawing } from './read-drawing.ts';

// The content tells the format, since builders' files do not keep to any extension.

interface TextFormat {
  readonly name: string;
  /** Whether the head of the text, as lines or in one piece, looks meant to be in this format, whole or damaged. */
  resembles(lines: readonly Line[], head: string): boolean;
  read(text: string, name: string): Maze;
}

/** One format's try at a file. */
interface Attempt {
  readonly format: string;
  read(): Maze;
}

/** The largest files are hundreds of times longer, and only the right format should go through all of one. */
const HEAD_CHARACTERS = 2 ** 20;

const KNOWN_FORMATS = [
  'a drawing with posts, such as o---o---o',
  'a drawing in one character, such as #######',
  'lines of "x y north east south west", as in mms',
  'a C array of wall bits',
  'a line of hexadecimal wall bits for each row',
  "the size and a line of open sides for each column, as in Udacity's course",
  '256 or 1024 bytes of wall bits',
];

const blocks = (name: string, layout: BlockLayout): TextFormat => ({
  name,
  resembles: (lines) => hasBlocks(lines, layout),
  read: (text, fileName) => readBlocks(text, fileName, layout),
});

const wallsOnly = (
  name: string,
  resembles: TextFormat['resembles'],
  read: TextFormat['read'],
): TextFormat => ({
  name,
  resembles,
  read: (text, fileName) => withNotes(read(text, fileName), text, fileName),
});

/** If a damaged file resembles several, the first one's complaint is shown. */
const TEXT_FORMATS: readonly TextFormat[] = [
  { name: 'a drawing with posts', resembles: hasDrawing, read: readDrawing },
  blocks('a drawing with one character to a wall', NARROW),
  blocks('a drawing in double-width blocks', WIDE),
  blocks('a drawing with two characters to a wall', TWO_TO_A_WALL),
  blocks('a drawing with three characters to a wall', THREE_TO_A_WALL),
  wallsOnly('a C array', (_, head) => hasCArray(head), readCArray),
  wallsOnly("Udacity's columns", hasUdacityColumns, readUdacityColumns),
  wallsOnly("mms's numeric lines", hasNumericCells, readNumeric),
  wallsOnly('hexadecimal rows', hasHexRows, readHexRows),
];

/** Reads a maze in any of the text formats. `name` is for messages. */
export function parseMaze(text: string, name = 'maze'): Maze {
  return onlyReading(textAttempts(text, name), name);
}

/** Reads a maze file in any format. `name` is for messages. */
export function decodeMaze(bytes: Uint8Array, name: string): Maze {
  if (bytes.length === 0) throw new InputError(`${name}: this file is empty`);
  const binary = hasBinarySize(bytes)
    ? [{ format: 'bytes of wall bits', read: () => readBinary(bytes, name) }]
    : [];
  return onlyReading([...textAttempts(decodeText(bytes), name), ...binary], name);
}

function textAttempts(text: string, name: string): Attempt[] {
  const head = text.slice(0, HEAD_CHARACTERS);
  const lines = drawingLines(head);
  return TEXT_FORMATS.filter(({ resembles }) => resembles(lines, head)).map((format) => ({
    format: format.name,
    read: () => format.read(text, name),
  }));
}

function onlyReading(attempts: readonly Attempt[], name: string): Maze {
  const readings: { format: string; maze: Maze }[] = [];
  let complaint: InputError | undefined;
  for (const { format, read } of attempts) {
    try {
      readings.push({ format, maze: read() });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      complaint ??= error;
    }
  }
  if (readings.length === 0) {
    const list = KNOWN_FORMATS.map((format) => `\n  ${format}`).join('');
    throw complaint ?? new InputError(`${name}: no maze found. The formats that can be read are:${list}`);
  }
  // A C file may show its maze as a drawing too, and only the drawing may mark the start and the goal.
  const best = readings.find(({ maze }) => isMarked(maze)) ?? readings[0];
  const rival = readings.find(({ maze }) => maze !== best.maze && !agreesWith(maze, best.maze));
  if (rival) {
    const [one, other] = [best, rival].map(
      ({ format, maze }) => `${format} (${maze.walls.width}×${maze.walls.height})`,
    );
    throw new InputError(
      `${name}: this can be read as ${one} or as ${other}, which differ. Keep one maze, drawn with posts as in o---o---o`,
    );
  }
  return best.maze;
}

function isMarked(maze: Maze): boolean {
  return !maze.goalIsDefault || !hasCornerStart(maze);
}

function agreesWith(maze: Maze, best: Maze): boolean {
  return hasSameWalls(maze, best) && (!isMarked(maze) || hasSameMarks(maze, best));
}
