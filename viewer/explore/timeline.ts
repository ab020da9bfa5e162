import type { Pose } from '../../firmware-logic/maze/course.ts';
import type { HalEvent } from '../../hal/hal.ts';
import type { Motion } from '../../hal/motion.ts';
import { limitedTo, type Profile } from '../../hal/profile/profile.ts';
import type { RunEvent, RunHeader, RunResult, StepEvent } from '../../run/record/run-events.ts';
import { placementOf } from '../canvas/figures.ts';
import { distance } from './curves.ts';
import { planRace, type Race, type RaceSample } from './race-track.ts';
import { searchLeg } from './search-track.ts';
import { countUntil, type Sample } from './track.ts';

export interface BodySample extends RaceSample {
  readonly clearanceMm: number;
}

/** A run's events laid out in time, with the path that they make. It can grow while it is watched. */
export class Timeline {
  readonly header: RunHeader;
  readonly entries: { readonly ms: number; readonly event: RunEvent }[] = [];
  /** The search as the mouse believes it went. */
  readonly search: Sample[];
  /** Where the mouse truly was, if it ran in the physical model. */
  readonly body: BodySample[] = [];
  /** When each step and each motion ends. */
  readonly stopsMs: number[] = [];
  race?: Race;
  result?: RunResult;
  hasDrawings = false;
  /** False where `race` is only the best route that an mms program drove. */
  hasRaced = false;
  /** The time of the latest event. */
  clockMs = 0;
  /** With only the turns that the body could make. */
  readonly profile: Profile;
  private pose: Pose;

  /** The first event is the header. */
  constructor(events: readonly RunEvent[]) {
    this.header = events[0] as RunHeader;
    const { course, abilities, settings } = this.header;
    this.profile = limitedTo(abilities, settings.profile);
    this.pose = course.start;
    this.search = [{ ...placementOf(course.start), ms: 0 }];
    for (const event of events) this.add(event);
  }

  /** The speed run, unless it was cut short. Nothing then says how far it got, so it is not played. */
  get playedRace(): Race | undefined {
    return this.result?.route.seconds === null ? undefined : this.race;
  }

  /** The speed run as the body drove it. */
  get trueRace(): readonly BodySample[] {
    return this.race ? this.body.slice(countUntil(this.body, this.race.startMs)) : [];
  }

  get lengthMs(): number {
    return Math.max(this.clockMs, this.playedRace?.endMs ?? 0);
  }

  add(event: RunEvent): void {
    if (event.type === 'end') this.addEnd(event.result);
    if (event.type === 'draw') this.hasDrawings = true;
    // The physical model and the host each stamp their own events, so the two can be a little out of step.
    if ('clockMs' in event) this.clockMs = Math.max(this.clockMs, event.clockMs);
    if ('pose' in event) this.addStep(event);
    if (event.type === 'body') this.addBody(event);
    this.entries.push({ ms: this.clockMs, event });
  }

  private addBody({ xMm, yMm, headingDeg, clearanceMm }: Extract<HalEvent, { type: 'body' }>): void {
    const { cellMm } = this.profile;
    const sample = {
      ms: this.clockMs,
      x: xMm / cellMm,
      y: yMm / cellMm,
      angle: (headingDeg * Math.PI) / 180,
    };
    const last = this.body.at(-1) ?? { ...sample, speedMmPerS: 0 };
    const seconds = (sample.ms - last.ms) / 1000;
    const speedMmPerS = seconds > 0 ? (cellMm * distance(last, sample)) / seconds : last.speedMmPerS;
    this.body.push({ ...sample, speedMmPerS, clearanceMm });
  }

  /** An mms program makes no speed run of its own. Its result has its best route, which is then played last. */
  private addEnd(result: RunResult): void {
    this.result = result;
    if (!this.hasRaced) this.addRace(this.header.course.start, result.route.motions);
  }

  private addRace(start: Pose, motions: readonly Motion[]): void {
    if (motions.length === 0) return;
    this.race = planRace(start, motions, this.profile, this.clockMs);
    this.stopsMs.push(...this.race.motionEndsMs);
  }

  private addStep(step: StepEvent): void {
    const { search, profile, clockMs } = this;
    const last = search[search.length - 1];
    this.stopsMs.push(clockMs);
    if (step.type === 'race') {
      this.hasRaced = true;
      this.addRace(step.pose, step.motions);
    } else if (step.type === 'look') {
      search.push({ ...last, ms: clockMs });
    } else {
      search.push(
        ...searchLeg(last, this.pose, step, clockMs, Object.keys(profile.turnLengthsMm).length > 0),
      );
    }
    this.pose = step.pose;
  }
}
