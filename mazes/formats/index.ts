import { InputError } from '../../firmware-logic/input-error.ts';
import { NORTH } from '../../firmware-logic/maze/compass.ts';
import { centreGoal, type Point } from '../../firmware-logic/maze/course.ts';
import { decodeText } from '../../host/text.ts';
import type { Maze } from '../maze.ts';
import {
  BINARY_SIDE,
  MAX_C_ARRAY_SIDE,
  readBinary,
  readCArray,
  writeBinary,
  writeCArray,
} from './byte-arrays.ts';
import { readNumeric, writeNumeric } from './numeric.ts';
import { parseMaze } from './read-drawing.ts';
import { drawingBytes } from './write-drawing.ts';

export { drawMaze } from './write-drawing.ts';
export { parseMaze };

interface Format {
  read(bytes: Uint8Array, name: string): Maze;
  write(maze: Maze): Uint8Array;
  /** The shortest and the longest side, if it cannot hold every size. */
  readonly sides?: readonly [min: number, max: number];
}

function asText(read: (text: string, name: string) => Maze): Format['read'] {
  return (bytes, name) => read(decodeText(bytes), name);
}

const DRAWING: Format = { read: asText(parseMaze), write: drawingBytes };
const C_ARRAY: Format = { read: asText(readCArray), write: writeCArray, sides: [1, MAX_C_ARRAY_SIDE] };
const FORMATS = new Map<string, Format>([
  ['.txt', DRAWING],
  ['.maze', DRAWING],
  ['.map', DRAWING],
  ['.num', { read: asText(readNumeric), write: writeNumeric }],
  ['.maz', { read: readBinary, write: writeBinary, sides: [BINARY_SIDE, BINARY_SIDE] }],
  ['.c', C_ARRAY],
  ['.h', C_ARRAY],
]);

/** In lower case, with the dot. */
export const MAZE_EXTENSIONS: readonly string[] = [...FORMATS.keys()];

function formatOf(fileName: string): Format {
  const format = FORMATS.get(fileName.slice(fileName.lastIndexOf('.')).toLowerCase());
  if (format) return format;
  throw new InputError(`${fileName}: the name of a maze file ends in one of ${MAZE_EXTENSIONS.join(' ')}`);
}

/** Reads a maze in the format that the file name's extension stands for. */
export function decodeMaze(bytes: Uint8Array, fileName: string): Maze {
  return formatOf(fileName).read(bytes, fileName);
}

/** Throws unless a maze of this size can be saved under this name, which is worth knowing before long work. */
export function requireFormatHolds(fileName: string, width: number, height: number): void {
  const [min, max] = formatOf(fileName).sides ?? [0, Infinity];
  if (Math.min(width, height) >= min && Math.max(width, height) <= max) return;
  const sizes = `${min < max ? 'up to ' : ''}${max}×${max}`;
  throw new InputError(
    `${fileName}: this format holds only ${sizes} mazes, not ${width}×${height}. Use .txt or .num`,
  );
}

/** The file's content, with a warning for each thing that its format cannot hold. */
export function encodeMaze(maze: Maze, fileName: string): { bytes: Uint8Array; warnings: string[] } {
  requireFormatHolds(fileName, maze.walls.width, maze.walls.height);
  const format = formatOf(fileName);
  const losses = format === DRAWING ? [] : lossesWithWallsAlone(maze);
  if (maze.start.heading !== NORTH) losses.push('the start heading, so it will read as north');
  return { bytes: format.write(maze), warnings: losses.map((loss) => `${fileName} cannot hold ${loss}`) };
}

function lossesWithWallsAlone({ walls, start, goal }: Maze): string[] {
  const losses: string[] = [];
  const key = (cells: readonly Point[]): string => cells.map(String).sort().join(' ');
  if (key(goal) !== key(centreGoal(walls.width, walls.height))) {
    losses.push('the goal, so it will read as the centre. Use --goal with it, or save as .txt');
  }
  if (start.x !== 0 || start.y !== 0) losses.push(`the start ${start.x},${start.y}, so it will read as 0,0`);
  if (walls.openings.some((_, cell) => walls.hasUnknownWall(cell))) {
    losses.push('unknown walls, so they are saved as present');
  }
  return losses;
}
