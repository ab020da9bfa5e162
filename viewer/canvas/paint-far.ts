import { EAST, NORTH } from '../../firmware-logic/maze/compass.ts';
import { WALLED_IN } from '../../mazes/generators/carver.ts';
import { channels, mix } from './palette.ts';
import type { Scene } from './scene.ts';
import { clamp, type Viewport } from './viewport.ts';

const SHADES = 16;
/** A wall is a pixel thick until that would be more than this share of its cell. */
const MAX_WALL_SHARE = 0.3;
/** Walls closer together than this fade, or their noise would drown the tints and the route. */
const FULL_STRENGTH_PX = 6;
const MIN_STRENGTH = 0.4;
const OPAQUE = 255;

/** For each pixel along one axis: its cell, and how much of it that cell's north or east wall would cover. */
interface Axis {
  readonly cells: Int32Array;
  readonly shades: Uint8Array;
}

let surface: { readonly canvas: OffscreenCanvas; readonly image: ImageData } | undefined;

/** Paints pixel by pixel, for views in which a cell is a few pixels wide or less. */
export function paintFar(context: CanvasRenderingContext2D, scene: Scene, view: Viewport): void {
  const { maze, palette, tints } = scene;
  const { openings, width: mazeWidth, height: mazeHeight } = maze.walls;
  const [width, height] = [Math.ceil(view.size.width), Math.ceil(view.size.height)];
  if (surface?.image.width !== width || surface.image.height !== height) {
    surface = { canvas: new OffscreenCanvas(width, height), image: new ImageData(width, height) };
  }
  const pixels = new Uint32Array(surface.image.data.buffer).fill(0);
  const columns = axis(width, mazeWidth, view.cellPx, (left) => view.spotAt(left, 0).x);
  const rows = axis(height, mazeHeight, view.cellPx, (top) => view.spotAt(0, top).y);
  const floors = tints?.colours ?? [palette.floor];
  const strength = clamp(view.cellPx / FULL_STRENGTH_PX, MIN_STRENGTH, 1);
  const shaded = Uint32Array.from({ length: floors.length * SHADES }, (_, index) =>
    pixelOf(
      mix(floors[Math.floor(index / SHADES)], palette.wall, (strength * (index % SHADES)) / (SHADES - 1)),
    ),
  );
  const solid = pixelOf(palette.solid);
  const tinted = tints?.cells;

  for (let top = 0; top < height; top++) {
    if (rows.cells[top] < 0) continue;
    const rowStart = rows.cells[top] * mazeWidth;
    const rowShade = rows.shades[top];
    for (let left = 0; left < width; left++) {
      if (columns.cells[left] < 0) continue;
      const cell = rowStart + columns.cells[left];
      const open = openings[cell];
      const northShade = (~(open >> NORTH) & 1) * rowShade;
      const eastShade = (~(open >> EAST) & 1) * columns.shades[left];
      const shade = Math.min(SHADES - 1, northShade + eastShade);
      const tint = tinted ? tinted[cell] : 0;
      pixels[top * width + left] = open === WALLED_IN ? solid : shaded[tint * SHADES + shade];
    }
  }
  paintRoute(pixels, width, scene, view);
  surface.canvas.getContext('2d')?.putImageData(surface.image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(surface.canvas, 0, 0);
}

function axis(lengthPx: number, cellCount: number, cellPx: number, placeOf: (px: number) => number): Axis {
  const share = Math.min(MAX_WALL_SHARE, 1 / cellPx);
  const pixelSpan = 1 / cellPx;
  const cells = new Int32Array(lengthPx);
  const shades = new Uint8Array(lengthPx);
  for (let px = 0; px < lengthPx; px++) {
    const place = placeOf(px + 0.5);
    // Shifted so that the pixels on both sides of a wall belong to the cell that has it.
    const cell = Math.max(0, Math.floor(place - Math.min(0.5, pixelSpan)));
    const overlap = (pixelSpan + share) / 2 - Math.abs(cell + 1 - place);
    const cover = cellPx < 2 ? share : clamp(overlap * cellPx, 0, 1);
    cells[px] = place >= 0 && place < cellCount ? cell : -1;
    shades[px] = Math.round(cover * (SHADES - 1));
  }
  return { cells, shades };
}

function paintRoute(pixels: Uint32Array, width: number, scene: Scene, view: Viewport): void {
  const { maze, palette, route } = scene;
  if (!route) return;
  const colour = pixelOf(palette.route);
  const height = pixels.length / width;
  const side = Math.max(2, Math.round(view.cellPx / 2));
  const dab = (x: number, y: number): void => {
    const left = Math.round(view.left(x + 0.5) - side / 2);
    const top = Math.round(view.top(y + 0.5) - side / 2);
    if (left < 0 || top < 0 || left + side > width || top + side > height) return;
    for (let row = top; row < top + side; row++) {
      for (let at = row * width + left; at < row * width + left + side; at++) pixels[at] = colour;
    }
  };
  for (let index = 1; index < route.length; index++) {
    const x = maze.walls.xOf(route[index]);
    const y = maze.walls.yOf(route[index]);
    dab(x, y);
    if (view.cellPx > side)
      dab((x + maze.walls.xOf(route[index - 1])) / 2, (y + maze.walls.yOf(route[index - 1])) / 2);
  }
}

function pixelOf(colour: string): number {
  return new Uint32Array(Uint8Array.of(...channels(colour), OPAQUE).buffer)[0];
}
