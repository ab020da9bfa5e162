import type { Heading } from '../../firmware-logic/maze/compass.ts';
import { ABSENT, PRESENT, WallMap } from '../../firmware-logic/maze/wall-map.ts';

/** mms names its colours by letter, and a capital is the dark one. */
const HUES: Readonly<Record<string, string>> = {
  k: '#000000',
  w: '#ffffff',
  a: '#9ca3af',
  b: '#3b6cff',
  c: '#12c2d6',
  g: '#22c55e',
  o: '#fb8c1e',
  r: '#f43f3f',
  y: '#f5d90a',
  A: '#4b5563',
  B: '#1e2f97',
  C: '#0b6b75',
  G: '#136c34',
  O: '#8f4a0b',
  R: '#8f1616',
  V: '#6b21a8',
  Y: '#857508',
};

export const SKETCH_COLOURS = Object.values(HUES);
const LETTERS = Object.keys(HUES);
const SIDES = ['n', 'e', 's', 'w'];

/** The walls, colours and text that an mms program has drawn. */
export class Sketch {
  readonly walls: WallMap;
  /** By cell: 0, or one more than an index into `SKETCH_COLOURS`. */
  readonly colours: Uint8Array;
  readonly texts = new Map<number, string>();

  constructor(width: number, height: number) {
    this.walls = new WallMap(width, height, ABSENT);
    this.colours = new Uint8Array(width * height);
  }

  /** As in mms, a command that makes no sense draws nothing. */
  apply(command: string, [xText, yText, value = '']: readonly string[]): void {
    const { walls, colours, texts } = this;
    if (command === 'clearAllColor') colours.fill(0);
    if (command === 'clearAllText') texts.clear();
    const [x, y] = [Number.parseInt(xText, 10), Number.parseInt(yText, 10)];
    if (!walls.contains(x, y)) return;
    const cell = walls.cellAt(x, y);
    const heading = SIDES.indexOf(value) as Heading | -1;
    if (command === 'setWall' && heading !== -1) walls.setWall(cell, heading, PRESENT);
    if (command === 'clearWall' && heading !== -1) walls.setWall(cell, heading, ABSENT);
    if (command === 'setColor' && LETTERS.includes(value)) colours[cell] = 1 + LETTERS.indexOf(value);
    if (command === 'clearColor') colours[cell] = 0;
    if (command === 'setText') texts.set(cell, value);
    if (command === 'clearText') texts.delete(cell);
  }
}
