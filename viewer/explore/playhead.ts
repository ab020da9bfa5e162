import { CellSet } from '../../firmware-logic/maze/cell-set.ts';
import { UNKNOWN_IS_OPEN, WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { BLOCKED } from '../../firmware-logic/observation.ts';
import { SpeedRun } from '../../firmware-logic/planner/speed-run.ts';
import { Flood, UNREACHED } from '../../firmware-logic/search/flood.ts';
import type { HalEvent } from '../../hal/hal.ts';
import { motionsOf } from '../../hal/motion.ts';
import { motionTimes } from '../../hal/profile/kinematics.ts';
import { LearnedMap } from '../../run/learned-map.ts';
import type { RunEvent, RunHeader } from '../../run/record/run-events.ts';
import { decodeWalls } from '../../run/record/wall-text.ts';
import type { Spot } from '../canvas/viewport.ts';
import { planRace } from './race-track.ts';
import { Sketch } from './sketch.ts';
import { type BodySample, Timeline } from './timeline.ts';
import { countUntil } from './track.ts';

export type Telemetry = Extract<HalEvent, { type: 'telemetry' }>;

const LOG_LINES_SHOWN = 6;

/** What the events so far add up to. It only goes forwards. */
class Tally {
  readonly learned: LearnedMap;
  readonly sketch: Sketch;
  /** By cell: 1 until the mouse has been there. */
  readonly unvisited: Uint8Array;
  visitedCount = 0;
  moves = 0;
  eventCount = 0;
  telemetry?: Telemetry;
  peakReading = 1;
  log: string[] = [];
  /** Where the body has come nearest to a wall. */
  closest?: BodySample;
  private bodyCount = 0;

  constructor(header: RunHeader) {
    const { width, height } = header.course;
    this.learned = new LearnedMap(header);
    this.sketch = new Sketch(width, height);
    this.unvisited = new Uint8Array(width * height).fill(1);
  }

  add(event: RunEvent, timeline: Timeline): void {
    this.eventCount++;
    this.learned.apply(event);
    if (event.type === 'move' && event.observation !== BLOCKED) this.moves++;
    if (event.type === 'telemetry') {
      this.telemetry = event;
      this.peakReading = event.sensors.reduce((peak, reading) => Math.max(peak, reading), this.peakReading);
    }
    if (event.type === 'log') this.log = [...this.log, event.text].slice(-LOG_LINES_SHOWN);
    if (event.type === 'draw') this.sketch.apply(event.command, event.args);
    if (event.type === 'body') {
      const sample = timeline.body[this.bodyCount++];
      if (!this.closest || sample.clearanceMm < this.closest.clearanceMm) this.closest = sample;
    }
    if ('pose' in event) {
      const cell = this.learned.map.cellAt(event.pose.x, event.pose.y);
      this.visitedCount += this.unvisited[cell];
      this.unvisited[cell] = 0;
    }
  }
}

/** A run at any one moment. To go back, it adds the events up again, which is cheap. */
export class Playhead {
  readonly timeline: Timeline;
  /** The true maze, where the record has it. */
  readonly truth?: WallMap;
  ms = 0;
  tally: Tally;
  private readonly speedRun: SpeedRun;
  /** The learned map that `flood` and `hopedRoute` are of. */
  private readonly planned: WallMap;
  private readonly flood: Flood;
  private readonly goal: CellSet;
  private hopedRoute?: readonly Spot[];

  /** The first event is the header. */
  constructor(events: readonly RunEvent[]) {
    this.timeline = new Timeline(events);
    const { course, settings, maze } = this.timeline.header;
    const { width, height } = course;
    this.truth = maze && decodeWalls(maze.walls, width, height);
    this.tally = new Tally(this.timeline.header);
    this.speedRun = new SpeedRun(
      course,
      settings.objective,
      motionTimes(this.timeline.profile, Math.max(width, height)),
    );
    this.planned = new WallMap(width, height);
    this.flood = new Flood(this.planned);
    this.goal = new CellSet(this.planned, course.goal);
  }

  get isAtEnd(): boolean {
    return this.timeline.result !== undefined && this.ms >= this.timeline.lengthMs;
  }

  seek(ms: number): void {
    const { timeline } = this;
    const count = countUntil(timeline.entries, ms);
    this.ms = Math.min(ms, timeline.lengthMs);
    if (count < this.tally.eventCount) this.tally = new Tally(timeline.header);
    while (this.tally.eventCount < count)
      this.tally.add(timeline.entries[this.tally.eventCount].event, timeline);
  }

  /** What the learned map promises if every unseen wall is open: the moves to the goal, and the best speed run. */
  hopes(): { readonly distances: Int32Array; readonly route: readonly Spot[] } {
    const { planned, speedRun, flood } = this;
    const { openings } = this.tally.learned.map;
    if (!this.hopedRoute || openings.some((bits, cell) => bits !== planned.openings[cell])) {
      planned.openings.set(openings);
      flood.fill(this.goal, UNKNOWN_IS_OPEN);
      const motions = speedRun.plan(planned, UNKNOWN_IS_OPEN) === UNREACHED ? [] : motionsOf(speedRun.route);
      this.hopedRoute = planRace(
        this.timeline.header.course.start,
        motions,
        this.timeline.profile,
        0,
      ).samples;
    }
    return { distances: flood.distances, route: this.hopedRoute };
  }
}
