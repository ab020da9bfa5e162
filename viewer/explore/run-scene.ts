import { ABSENT, PRESENT, UNKNOWN } from '../../firmware-logic/maze/wall-map.ts';
import { UNREACHED } from '../../firmware-logic/search/flood.ts';
import { OUTLINE_MM } from '../../sim-hal/physics/outline.ts';
import { mouseFigure, NOSE_MARK, ringFigure } from '../canvas/figures.ts';
import { along, mix, type Palette } from '../canvas/palette.ts';
import type { FigurePart, Pen } from '../canvas/pen.ts';
import { ROUTE_THICKNESS, type Scene, type Tints, type WallLayer } from '../canvas/scene.ts';
import { FAINT_THICKNESS } from '../canvas/wall-runs.ts';
import type { Playhead } from './playhead.ts';
import type { Race } from './race-track.ts';
import { SKETCH_COLOURS, type Sketch } from './sketch.ts';
import { countUntil, type Sample, sampleAt, stretchOf } from './track.ts';

/** What the user can switch off. */
export interface Layers {
  readonly unseen: boolean;
  readonly values: boolean;
  readonly trail: boolean;
  readonly route: boolean;
  readonly sketch: boolean;
}

// In cells.
export const TRAIL_THICKNESS = 0.06;
const HOPE_THICKNESS = 0.085;
const HOPE_DASH = [0.02, 0.17];
const UNKNOWN_THICKNESS = 0.3;
const SKETCH_WALL_THICKNESS = 1.3;
const SKETCH_TEXT = { size: 0.3, lineLength: 5 };

const SKETCH_TINT = 0.45;
const FRESH_TRAIL_MS = 2500;

export function mouseAt({ timeline: { body, playedRace, search }, ms }: Playhead): Sample {
  if (body.length > 0) return sampleAt(body, ms);
  return sampleAt(playedRace && ms > playedRace.startMs ? playedRace.samples : search, ms);
}

export function runScene(playhead: Playhead, palette: Palette, layers: Layers): Scene {
  const { timeline, tally, ms } = playhead;
  const { race, body, header, hasDrawings } = timeline;
  const { start, goal } = header.course;
  const sketch = hasDrawings && layers.sketch ? tally.sketch : undefined;
  const isRacing = race !== undefined && ms >= race.startMs;
  // A program that draws shows its own values, and ours would only be taken for them.
  const hopes = !sketch && !isRacing && (layers.values || layers.route) ? playhead.hopes() : undefined;
  const valueIn = (cell: number): number | undefined =>
    hopes?.distances[cell] === UNREACHED ? undefined : hopes?.distances[cell];
  return {
    maze: { walls: tally.learned.map, start, goal },
    palette,
    tints: sketch
      ? sketchTints(sketch, palette)
      : { cells: tally.unvisited, colours: [palette.floor, palette.fog] },
    layers: wallLayers(playhead, palette, layers.unseen, sketch),
    valueIn: layers.values ? valueIn : undefined,
    below(pen) {
      if (layers.trail) paintTrail(pen, playhead, palette, isRacing);
      if (isRacing) paintRace(pen, race, playhead, palette);
      else if (hopes && layers.route) {
        pen.line(hopes.route, { colour: palette.route, width: HOPE_THICKNESS, dash: HOPE_DASH });
      }
      if (sketch) paintTexts(pen, sketch, palette);
    },
    above(pen) {
      if (tally.closest) pen.figure(tally.closest, ringFigure(palette.warning));
      pen.figure(
        mouseAt(playhead),
        body.length > 0 ? bodyFigure(timeline.profile.cellMm, palette) : mouseFigure(palette),
      );
    },
  };
}

function wallLayers(
  playhead: Playhead,
  palette: Palette,
  showsUnseen: boolean,
  sketch?: Sketch,
): WallLayer[] {
  const { truth, tally } = playhead;
  const { map } = tally.learned;
  const layers: (WallLayer | false | undefined)[] = [
    showsUnseen && {
      has: (...wall) => map.wall(...wall) === UNKNOWN && truth?.wall(...wall) !== ABSENT,
      colour: palette.faintWall,
      thickness: truth ? FAINT_THICKNESS : UNKNOWN_THICKNESS,
    },
    { has: (...wall) => map.wall(...wall) === PRESENT, colour: palette.wall },
    truth && {
      has: (...wall) => map.wall(...wall) === (truth.wall(...wall) === ABSENT ? PRESENT : ABSENT),
      colour: palette.warning,
    },
    sketch && {
      has: (...wall) => sketch.walls.wall(...wall) === PRESENT && !sketch.walls.isBoundary(...wall),
      colour: palette.program,
      thickness: SKETCH_WALL_THICKNESS,
    },
  ];
  return layers.filter((layer): layer is WallLayer => Boolean(layer));
}

function paintTrail(
  pen: Pen,
  { timeline, ms }: Playhead,
  { trail: colour }: Palette,
  isRacing: boolean,
): void {
  const { body, search, race } = timeline;
  const track = body.length > 0 ? body : search;
  const untilMs = Math.min(ms, race?.startMs ?? ms);
  pen.line(stretchOf(track, 0, untilMs), { colour, width: TRAIL_THICKNESS, opacity: isRacing ? 0.25 : 0.45 });
  if (!isRacing)
    pen.line(stretchOf(track, ms - FRESH_TRAIL_MS, ms), { colour, width: 1.5 * TRAIL_THICKNESS });
}

/** The plan is dotted, and the part driven so far is coloured by speed. */
function paintRace(pen: Pen, race: Race, { timeline, ms }: Playhead, palette: Palette): void {
  pen.line(race.samples, { colour: palette.route, width: HOPE_THICKNESS, dash: HOPE_DASH });
  const driven = timeline.body.length > 0 ? timeline.trueRace : (timeline.playedRace?.samples ?? []);
  const count = countUntil(driven, ms);
  for (let index = 1; index <= Math.min(count, driven.length - 1); index++) {
    const to = index < count ? driven[index] : sampleAt(driven, ms);
    const colour = along(palette.speeds, driven[index].speedMmPerS / race.topSpeedMmPerS);
    pen.line([driven[index - 1], to], { colour, width: ROUTE_THICKNESS });
  }
}

/** The robot's real outline, to scale. */
export function bodyFigure(cellMm: number, palette: Palette): FigurePart[] {
  const corners = OUTLINE_MM.map(([right, ahead]) => `${right / cellMm} ${-ahead / cellMm}`);
  return [{ path: `M${corners.join('L')}Z`, fill: palette.mouse }, NOSE_MARK];
}

export function sketchColours({ floor }: Palette): string[] {
  return SKETCH_COLOURS.map((colour) => mix(floor, colour, SKETCH_TINT));
}

function sketchTints({ colours }: Sketch, palette: Palette): Tints {
  return { cells: colours, colours: [palette.floor, ...sketchColours(palette)] };
}

/** As in mms, text goes on two lines of five characters. */
function paintTexts(pen: Pen, { walls, texts }: Sketch, palette: Palette): void {
  const { size, lineLength } = SKETCH_TEXT;
  if (!pen.colour(palette.wall).font(size, 'center')) return;
  pen.eachCell(walls.width, (cell, x, y) => {
    const text = texts.get(cell) ?? '';
    const lines = [text.slice(0, lineLength), text.slice(lineLength, 2 * lineLength)].filter(Boolean);
    for (const [row, line] of lines.entries()) {
      pen.text(line, x + 0.5, y + 0.5 + size * ((lines.length - 1) / 2 - row));
    }
  });
}
