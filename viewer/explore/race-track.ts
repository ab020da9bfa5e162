import type { Pose } from '../../firmware-logic/course.ts';
import { motionDurationsMs } from '../../hal/kinematics.ts';
import { type LatticePose, type Motion, traceMotions } from '../../hal/motion.ts';
import type { Profile } from '../../hal/profile.ts';
import type { Placement } from '../canvas/pen.ts';
import { ahead, curve, distance } from './curves.ts';
import type { Sample } from './track.ts';

export interface RaceSample extends Sample {
  readonly speedMmPerS: number;
}

/** A speed run as planned. */
export interface Race {
  readonly samples: readonly RaceSample[];
  /** When each motion ends. */
  readonly motionEndsMs: readonly number[];
  readonly startMs: number;
  readonly endMs: number;
  readonly topSpeedMmPerS: number;
}

const CURVE_SAMPLES = 12;
const SAMPLES_PER_STEP = 6;

function placementOf({ x, y, direction }: LatticePose): Placement {
  return { x: x / 2, y: y / 2, angle: (direction * Math.PI) / 4 };
}

function isRest(motion: Motion | undefined): boolean {
  return !motion || motion.kind.startsWith('spin');
}

/** Each motion takes the time that the simulator gives it. Within a straight, the mouse speeds up and brakes. */
export function planRace(start: Pose, motions: readonly Motion[], profile: Profile, startMs: number): Race {
  const durationsMs = motionDurationsMs(profile, motions);
  const traced = traceMotions(start, motions);
  const speedBeside = (neighbour: Motion | undefined): number =>
    isRest(neighbour) ? 0 : profile.turnSpeedMmPerS;
  const samples: RaceSample[] = [];
  const motionEndsMs: number[] = [];
  let ms = startMs;
  for (const [index, { motion, ...ends }] of traced.entries()) {
    const [from, to] = [placementOf(ends.from), placementOf(ends.to)];
    if (index === 0) samples.push({ ...from, ms, speedMmPerS: 0 });
    let leg: Omit<RaceSample, 'ms'>[];
    if ('steps' in motion) {
      leg = straight(
        from,
        to,
        motion,
        profile,
        speedBeside(motions[index - 1]),
        speedBeside(motions[index + 1]),
      );
    } else {
      const places = isRest(motion) ? [to] : curve(from, to, motion.kind, CURVE_SAMPLES);
      leg = places.map((place) => ({ ...place, speedMmPerS: speedBeside(motion) }));
    }
    samples.push(...timed(samples[samples.length - 1], leg, durationsMs[index]));
    ms += durationsMs[index];
    motionEndsMs.push(ms);
  }
  const topSpeedMmPerS = samples.reduce((top, { speedMmPerS }) => Math.max(top, speedMmPerS), 1);
  return { samples, motionEndsMs, startMs, endMs: ms, topSpeedMmPerS };
}

function straight(
  from: Placement,
  to: Placement,
  { kind, steps }: Extract<Motion, { steps: number }>,
  profile: Profile,
  entrySpeed: number,
  exitSpeed: number,
): Omit<RaceSample, 'ms'>[] {
  const limits = profile[kind] ?? profile.straight;
  const cells = distance(from, to);
  const count = steps * SAMPLES_PER_STEP;
  const speedAfter = (speed: number, cellsOn: number): number =>
    Math.sqrt(speed ** 2 + 2 * limits.accelerationMmPerS2 * cellsOn * profile.cellMm);
  return Array.from({ length: count }, (_, index) => {
    const done = cells * ((index + 1) / count);
    const speedMmPerS = Math.min(
      limits.speedMmPerS,
      speedAfter(entrySpeed, done),
      speedAfter(exitSpeed, cells - done),
    );
    return { ...ahead(from, done), speedMmPerS };
  });
}

/** Shares a motion's time out among its samples, by distance over speed. */
function timed(last: RaceSample, leg: readonly Omit<RaceSample, 'ms'>[], durationMs: number): RaceSample[] {
  let total = 0;
  const totals = leg.map((sample, index) => {
    const before = leg[index - 1] ?? last;
    total += distance(before, sample) / (before.speedMmPerS + sample.speedMmPerS || 1);
    return total;
  });
  return leg.map((sample, index) => ({
    ...sample,
    ms: last.ms + durationMs * (total > 0 ? totals[index] / total : 1),
  }));
}
