import { InvalidArgumentError, Option } from 'commander';
import type { Point } from '../../firmware-logic/maze/course.ts';
import { MAX_MAZE_SIDE } from '../../firmware-logic/maze/wall-map.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export const CLASSIC_SIZE: Size = { width: 16, height: 16 };

const MAX_GOAL_CELLS = 128 * 128;

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function numberBetween(min: number, max: number): (text: string) => number {
  return (text) => {
    if (text.trim() !== '' && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
  };
}

export const parseSeed = wholeNumber(0, 2 ** 32 - 1);

export function parseProbability(text: string): number {
  const probability = text.trim() === '' ? Number.NaN : Number(text);
  if (probability >= 0 && probability <= 1) return probability;
  throw new InvalidArgumentError('Give a probability from 0 to 1, such as 0.01 for 1%.');
}

function parseSize(text: string): Size {
  const [, width, height] = (/^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text) ?? []).map(Number);
  if (Math.min(width, height) >= 2 && Math.max(width, height) <= MAX_MAZE_SIDE) return { width, height };
  throw new InvalidArgumentError(
    `Give the width and height in cells, each from 2 to ${MAX_MAZE_SIDE}, as in 16x16.`,
  );
}

/** A command takes `CLASSIC_SIZE` where this is not given. */
export function sizeOption(): Option {
  return new Option('--size <WxH>', "the maze's size in cells (default: 16x16)").argParser(parseSize);
}

/** A cell `X,Y`, or the rectangle between two opposite corners `X,Y:X,Y`. */
function parseGoal(text: string): Point[] {
  const match = /^(\d{1,4}),(\d{1,4})(?::(\d{1,4}),(\d{1,4}))?$/.exec(
    text.replace(/\s*([,:])\s*/g, '$1').trim(),
  );
  if (!match)
    throw new InvalidArgumentError('Give a cell, as in 4,4, or two opposite corners, as in 7,7:8,8.');
  const [x1, y1, x2, y2] = [match[1], match[2], match[3] ?? match[1], match[4] ?? match[2]].map(Number);
  const width = Math.abs(x2 - x1) + 1;
  const length = width * (Math.abs(y2 - y1) + 1);
  if (length > MAX_GOAL_CELLS) throw new InvalidArgumentError(`A goal has at most ${MAX_GOAL_CELLS} cells.`);
  return Array.from({ length }, (_, index) => [
    Math.min(x1, x2) + (index % width),
    Math.min(y1, y2) + Math.floor(index / width),
  ]);
}

export function goalOption(): Option {
  return new Option('--goal <X,Y[:X,Y]>', 'the goal cell, or two corners of a goal area, from 0,0').argParser(
    parseGoal,
  );
}

const MIN_BAUD_RATE = 1200;
const MAX_BAUD_RATE = 4_000_000;

export function baudOption(): Option {
  return new Option('--baud <rate>', "the port's baud rate").argParser(
    wholeNumber(MIN_BAUD_RATE, MAX_BAUD_RATE),
  );
}
