import type { VNode } from 'preact';
import { goalFigure, startFigure } from '../canvas/figures.ts';
import type { Palette } from '../canvas/palette.ts';
import type { FigurePart } from '../canvas/pen.ts';
import { Section } from './controls.tsx';

/** Each caption's picture. One that is false is left out. */
export type LegendEntries = Readonly<Record<string, readonly FigurePart[] | false | undefined>>;

export function cellSwatch(fill: string): FigurePart[] {
  return [{ path: 'M-.5 -.5h1v1h-1z', fill }];
}

/** A line across the cell, in one or more colours. */
export function lineSwatch(thickness: number, ...fills: string[]): FigurePart[] {
  const length = 1 / fills.length;
  return fills.map((fill, index) => ({
    path: `M${index * length - 0.5} ${-thickness / 2}h${length}v${thickness}h${-length}z`,
    fill,
  }));
}

export function frameSwatch(fill: string): FigurePart[] {
  return [{ path: 'M-.4 -.4h.8v.8h-.8zM-.3 -.3v.6h.6v-.6z', fill }];
}

export function dotsSwatch(fill: string): FigurePart[] {
  return [-0.37, -0.07, 0.23].map((left) => ({ path: `M${left} -.07h.14v.14h-.14z`, fill }));
}

export function Legend({
  palette,
  entries,
}: {
  readonly palette: Palette;
  readonly entries: LegendEntries;
}): VNode {
  const all: LegendEntries = { Start: startFigure(palette), Goal: goalFigure(palette), ...entries };
  return (
    <Section title="Legend">
      <ul class="legend">
        {Object.entries(all).map(
          ([caption, parts]) =>
            parts && (
              <li key={caption}>
                <svg viewBox="-.5 -.5 1 1" aria-hidden="true" style={{ background: palette.floor }}>
                  {parts.map(({ path, fill }) => (
                    <path key={path} d={path} fill={fill} />
                  ))}
                </svg>
                {caption}
              </li>
            ),
        )}
      </ul>
    </Section>
  );
}
