import { InputError } from '../firmware-logic/input-error.ts';
import type { Course } from '../firmware-logic/maze/course.ts';
import type { WallMap } from '../firmware-logic/maze/wall-map.ts';
import type { MotionTimes } from '../firmware-logic/motion-times.ts';
import { MAX_MOUSE_SIDE } from '../firmware-logic/mouse.ts';
import { DEFAULT_STRATEGY } from '../firmware-logic/strategies/index.ts';
import type { CreateStrategy } from '../firmware-logic/strategy.ts';
import type { Hal } from '../hal/hal.ts';
import { DEFAULT_PROFILE } from '../hal/profile/presets/index.ts';
import { mouseStopped, RunFailure } from '../hal/run-failure.ts';
import {
  type CreatePilot,
  createMouse,
  mousePilot,
  type Pilot,
  type PilotCommand,
  timesFor,
} from './pilot.ts';
import { isBestRoute } from './proof.ts';
import {
  RUN_RECORD_VERSION,
  type RunEvent,
  type RunHeader,
  type RunResult,
  type RunSettings,
} from './record/run-events.ts';
import { encodeWalls } from './record/wall-text.ts';
import { RunLog } from './run-log.ts';

export interface DriveOptions extends Partial<RunSettings> {
  /** Your own strategy. `strategy` is then only its name in the record. */
  readonly createStrategy?: CreateStrategy;
  /** Decides in place of the mouse's logic. */
  readonly createPilot?: CreatePilot;
  /** What the planner minimises, where that is not the time under the profile. */
  readonly costs?: MotionTimes;
  /** The true maze, which goes into the record, and against which a proof is checked. The logic never sees it. */
  readonly maze?: { readonly name: string; readonly walls: WallMap };
  /** Stops the mouse at once. The result's status is then `stopped`. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: RunEvent) => void;
}

export function settingsOf(options: DriveOptions): RunSettings {
  const { objective = 'time', profile = DEFAULT_PROFILE, wary = false, rules, resumed } = options;
  const strategy = options.strategy ?? (options.createStrategy ? 'custom' : DEFAULT_STRATEGY);
  return { objective, strategy, profile, wary, ...(rules && { rules }), ...(resumed && { resumed }) };
}

/** The one driver loop. It opens the `Hal`, and closes it, which stops the motors, however the run ends. */
export async function driveMouse(hal: Hal, course: Course, options: DriveOptions = {}): Promise<RunResult> {
  const { signal, onEvent } = options;
  const log = new RunLog(course, options.rules, onEvent);
  let pilot: Pilot | undefined;
  const stop = (): Promise<unknown> => Promise.all([hal.close(), pilot?.close?.()]);
  signal?.addEventListener('abort', stop);
  let outcome: Pick<RunResult, 'status' | 'message'>;
  try {
    signal?.throwIfAborted();
    pilot = await connect(hal, course, options, log);
    outcome = await follow(pilot, hal, log);
  } catch (error) {
    const failure = signal?.aborted ? mouseStopped() : error;
    if (!(failure instanceof RunFailure)) throw failure;
    outcome = { status: failure.status, message: failure.message };
  } finally {
    signal?.removeEventListener('abort', stop);
    await stop();
  }
  const claimed = { ...outcome, ...log.figures, ...pilot?.figures?.(), ...hal.figures?.() };
  const result = log.header ? withProofChecked(claimed, log.header, options) : claimed;
  onEvent?.({ type: 'end', result });
  return result;
}

function withProofChecked(result: RunResult, header: RunHeader, { maze, costs }: DriveOptions): RunResult {
  if (!maze || !result.search.proven) return result;
  const { course, settings, abilities } = header;
  const times = costs ?? timesFor(course, settings, abilities);
  const proven = isBestRoute(result.route.cells, maze.walls, course, settings.objective, times);
  return { ...result, search: { ...result.search, proven } };
}

async function connect(hal: Hal, course: Course, options: DriveOptions, log: RunLog): Promise<Pilot> {
  const { width, height } = course;
  if (Math.max(width, height) > MAX_MOUSE_SIDE) {
    throw new InputError(
      `the mouse explores mazes of up to ${MAX_MOUSE_SIDE}×${MAX_MOUSE_SIDE}, not ${width}×${height}`,
    );
  }
  const { onEvent, maze, createPilot, createStrategy, costs } = options;
  const settings = settingsOf(options);
  // A board may speak while it connects, and a record must begin with its header.
  let early: RunEvent[] | undefined = [];
  const offered = await hal.open((event) => (early ? early.push(event) : onEvent?.(event)));
  // A `Hal` that wraps one of ours may pass on its abilities and yet have no `dash`.
  const abilities = offered.dashes && !hal.dash ? { ...offered, dashes: false } : offered;
  log.began({
    type: 'header',
    format: 'micromouse-run',
    version: RUN_RECORD_VERSION,
    course,
    settings,
    abilities,
    ...(maze && { maze: { name: maze.name, walls: encodeWalls(maze.walls) } }),
  });
  for (const event of early) onEvent?.(event);
  early = undefined;
  return (
    createPilot?.(course, settings, abilities, { report: onEvent, costs }) ??
    mousePilot(createMouse(course, settings, abilities, createStrategy, costs))
  );
}

/** The pilot bounds the loop: it must finish within its limit on moves. */
async function follow(pilot: Pilot, hal: Hal, log: RunLog): Promise<Pick<RunResult, 'status' | 'message'>> {
  let observation = await hal.look();
  log.looked(observation, hal.clockMs);
  for (;;) {
    const answer = pilot.step(observation, hal.clockMs, log.pose);
    const command: PilotCommand = answer instanceof Promise ? await answer : answer;
    if (command.kind === 'finish')
      return { status: command.status, ...(command.message && { message: command.message }) };
    if (command.kind === 'race') {
      const beganMs = hal.clockMs;
      log.raceBegan(command.motions, command.proven, beganMs);
      log.raceEnded(beganMs, await hal.race(command.motions), hal.clockMs);
    } else if (command.kind === 'dash') {
      if (!hal.dash)
        throw new RunFailure('strategy-error', 'the pilot asked for a dash, which this mouse cannot make');
      const beganMs = hal.clockMs;
      log.dashBegan(command.motions, beganMs);
      observation = await hal.dash(command.motions);
      log.dashEnded(command.motions, beganMs, observation, hal.clockMs);
    } else if (command.kind === 'move') {
      observation = await hal.move(command.turn);
      log.moved(command.turn, observation, hal.clockMs);
    } else {
      await hal.park(command.turn, command.waitMs);
      log.parked(command.turn, hal.clockMs);
    }
  }
}
