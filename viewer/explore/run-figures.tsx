import type { VNode } from 'preact';
import { Section } from '../ui/controls.tsx';
import { type Figures, FigureTable, seconds } from '../ui/figure-table.tsx';
import type { Playhead, Telemetry } from './playhead.ts';

const SENSOR_NAMES = ['Left', 'Front', 'Right'];

export function phaseOf({ timeline, tally, ms, isAtEnd }: Playhead): string {
  if (isAtEnd && timeline.result) return timeline.result.status;
  if (timeline.race && ms >= timeline.race.startMs)
    return timeline.hasRaced ? 'speed run' : 'its best route, as a speed run';
  return tally.learned.reachedGoal ? 'goal found' : 'searching';
}

/** The figures so far. Those of the result appear once they are settled. */
export function figuresOf({ timeline, tally, ms, isAtEnd }: Playhead): Figures {
  const { race, search } = timeline;
  const settled = isAtEnd || (race && ms >= race.startMs) ? timeline.result : undefined;
  const final = isAtEnd ? settled : undefined;
  return {
    'Search moves': settled?.search.moves ?? tally.moves,
    'Search time': seconds(settled?.search.seconds ?? Math.min(ms, search[search.length - 1].ms) / 1000),
    'Cells visited': `${Math.round((100 * tally.visitedCount) / tally.unvisited.length)}%`,
    'Route proven best': settled ? (settled.search.proven ? 'yes' : 'no') : null,
    'Route moves': settled?.route.cells.length ? settled.route.cells.length - 1 : null,
    'Speed run': seconds(settled?.route.seconds),
    'Contest score': final?.contest?.score,
    'mms score': final?.mms?.score,
    'Least clearance': tally.closest && `${final?.body?.minClearanceMm ?? tally.closest.clearanceMm} mm`,
  };
}

/** Readings have no unit, so each bar is drawn against the largest reading so far. */
export function TelemetrySection({
  telemetry,
  peak,
}: {
  readonly telemetry: Telemetry;
  readonly peak: number;
}): VNode {
  const { sensors, batteryMv, retries, roundTripMs } = telemetry;
  return (
    <Section title="Robot">
      {sensors.map((reading, index) => (
        <label class="sensor" key={index}>
          <span>{SENSOR_NAMES[index] ?? `Sensor ${index + 1}`}</span>
          <progress max={peak} value={reading} />
          <b>{reading}</b>
        </label>
      ))}
      <FigureTable
        columns={[
          {
            Battery: `${(batteryMv / 1000).toFixed(2)} V`,
            'Link round trip': `${roundTripMs} ms`,
            'Link retries': retries,
          },
        ]}
      />
    </Section>
  );
}
