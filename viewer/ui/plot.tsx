import { scaleLinear } from 'd3-scale';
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
  /** Told the `x` under the pointer. */
  onPoint?(x: number | undefined): void;
  children(scales: Scales): ComponentChildren;
}

const MARGIN = { left: 36, right: 14, top: 22, bottom: 34 };
const PX_PER_TICK = { x: 60, y: 30 };

/** Axes with round ticks, round whatever is drawn on them. */
export function Plot({ x, y, width, height, onPoint, children }: Props): VNode {
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  const scales = {
    x: scaleLinear([x.min, x.max], [left, right]),
    y: scaleLinear([y.min, y.max], [bottom, top]),
  };
  const point = ({ clientX, currentTarget }: PointerEvent): void => {
    const box = (currentTarget as Element).getBoundingClientRect();
    onPoint?.(scales.x.invert(((clientX - box.left) * width) / box.width));
  };
  return (
    <svg
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={({ pointerType }) => pointerType !== 'touch' && onPoint?.(undefined)}
      class="plot"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`${y.title} by ${x.title}`}
    >
      {scales.y.ticks((bottom - top) / PX_PER_TICK.y).map((tick) => (
        <g key={tick} transform={`translate(0 ${scales.y(tick)})`}>
          <line x1={left} x2={right} />
          <text x={left - 6} y={4} text-anchor="end">
            {shown(tick)}
          </text>
        </g>
      ))}
      {scales.x.ticks((right - left) / PX_PER_TICK.x).map((tick) => (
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
