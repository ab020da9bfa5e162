import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { Plot, type Scales } from '../ui/plot.tsx';
import { usePalette } from '../ui/shell.tsx';
import type { RaceSample } from './race-track.ts';
import type { FastLeg, Timeline } from './timeline.ts';

const HEADROOM = 1.08;

/** The planned speed, in the colours of the path, and the true speed where the record has it. */
export function SpeedPlot(props: {
  readonly timeline: Timeline;
  readonly race: FastLeg;
  readonly ms: number;
}): VNode {
  const { timeline, ms } = props;
  const { plan: race, knownUntilMs } = props.race;
  const palette = usePalette();
  const gradient = useId();
  const measured = timeline.trueSamples(props.race);
  const secondsAt = (atMs: number): number => (atMs - race.startMs) / 1000;
  const top = race.topSpeedMmPerS / 1000;
  const end = secondsAt(Math.max(race.endMs, measured.at(-1)?.ms ?? 0));
  const points = (speeds: readonly RaceSample[], { x, y }: Scales): string =>
    speeds
      .map((speed) => `${x(secondsAt(speed.ms)).toFixed(1)},${y(speed.speedMmPerS / 1000).toFixed(1)}`)
      .join(' ');
  const now = Math.min(secondsAt(ms), measured.length > 0 ? end : secondsAt(knownUntilMs));
  return (
    <Plot
      x={{ min: 0, max: end, title: 'seconds' }}
      y={{
        min: 0,
        max: HEADROOM * top,
        title: measured.length > 0 ? 'm/s, planned and true' : 'm/s, as planned',
      }}
      width={290}
      height={150}
    >
      {({ x, y }) => (
        <>
          <linearGradient id={gradient} gradientUnits="userSpaceOnUse" x2={0} y1={y(0)} y2={y(top)}>
            {palette.speeds.map((colour, index, all) => (
              <stop key={colour} offset={index / (all.length - 1)} stop-color={colour} />
            ))}
          </linearGradient>
          <polyline points={points(race.samples, { x, y })} stroke={`url(#${gradient})`} stroke-width={2} />
          <polyline points={points(measured, { x, y })} stroke={palette.wall} />
          {now >= 0 && (
            <path d={`M${x(now)} ${y(0)}V${y(HEADROOM * top)}`} stroke={palette.mouse} stroke-width={2} />
          )}
        </>
      )}
    </Plot>
  );
}
