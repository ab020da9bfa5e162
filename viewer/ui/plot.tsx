import type { ComponentChildren, VNode } from 'preact';
import { shown } from './figure-table.tsx';

export interface Axis {
  readonly min: number;
  readonly max: number;
  readonly title: string;
}

/** From a value to its place in the drawing. */
export interface Scales {
  x(value: number): number;
  y(value: number): number;
}

interface Props {
  readonly x: Axis;
  readonly y: Axis;
  readonly width: number;
  readonly height: number;
  children(scales: Scales): ComponentChildren;
}

const MARGIN = { left: 36, right: 14, top: 22, bottom: 34 };
const PX_PER_TICK = { x: 60, y: 30 };

/** The round step, 1, 2 or 5 times a power of ten, that divides a span into at most `count` parts. */
export function roundStep(span: number, count: number): number {
  const power = 10 ** Math.floor(Math.log10((span || 1) / count));
  return power * ([1, 2, 5].find((factor) => factor * power * count >= span) ?? 10);
}

function ticksOf({ min, max }: Axis, count: number): number[] {
  const step = roundStep(max - min, count);
  const first = Math.ceil(min / step);
  return Array.from({ length: Math.floor(max / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** Axes with round ticks, round whatever is drawn on them. */
export function Plot({ x, y, width, height, children }: Props): VNode {
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  const scale =
    ({ min, max }: Axis, from: number, to: number) =>
    (value: number): number =>
      from + ((value - min) / (max - min || 1)) * (to - from);
  const scales = { x: scale(x, left, right), y: scale(y, bottom, top) };
  return (
    <svg class="plot" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={`${y.title} by ${x.title}`}>
      {ticksOf(y, (bottom - top) / PX_PER_TICK.y).map((tick) => (
        <g key={tick} transform={`translate(0 ${scales.y(tick)})`}>
          <line x1={left} x2={right} />
          <text x={left - 6} y={4} text-anchor="end">
            {shown(tick)}
          </text>
        </g>
      ))}
      {ticksOf(x, (right - left) / PX_PER_TICK.x).map((tick) => (
        <text key={tick} x={scales.x(tick)} y={bottom + 15} text-anchor="middle">
          {shown(tick)}
        </text>
      ))}
      <text y={11}>{y.title}</text>
      <text x={(left + right) / 2} y={height - 3} text-anchor="middle">
        {x.title}
      </text>
      {children(scales)}
    </svg>
  );
}
