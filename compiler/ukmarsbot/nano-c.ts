import { MAX_COMPACT_SIDE } from '../../firmware-logic/compact/compact-flood.ts';
import type * as compactMouse from '../../firmware-logic/compact/compact-mouse.ts';
import type * as nanoLogic from '../../firmware-logic/compact/nano-logic.ts';
import type { Course } from '../../firmware-logic/maze/course.ts';
import type { CreateStrategy } from '../../firmware-logic/strategy.ts';
import { motionTimes } from '../../hal/profile/kinematics.ts';
import { limitedTo, type Profile } from '../../hal/profile/profile.ts';
import type { Translation } from '../emit/unit.ts';
import type { LoadedLogic } from '../load/load-logic.ts';
import { type TranslateOptions, translate } from '../translate.ts';
import { MAX_GOAL_CELLS, UKMARSBOT_ABILITIES } from './setup.ts';

/** UKMARS's rules ask for this stop at the start between runs. */
const WAIT_MS = 2000;

function entriesFor({ width, height }: Course): TranslateOptions['entries'] {
  const cell = { x: [0, width - 1], y: [0, height - 1] } as const;
  return {
    setSize: { width: [1, width], height: [1, height] },
    setGoal: { index: [0, MAX_GOAL_CELLS - 1], ...cell },
    setLegCost: { cells: [0, MAX_COMPACT_SIDE - 1], cost: [0, 255] },
    setHabits: { wary: [0, 1], canCurve: [0, 1], canDash: [0, 1] },
    wallsToSave: cell,
    restoreWalls: { ...cell, north: [0, 2], east: [0, 2] },
    step: { observation: [0, 16] },
    turn: {},
    waitMs: {},
    dashCells: {},
    rewindRoute: {},
    nextMotion: {},
    motionAmount: {},
    raceAgain: {},
    doubtLastCommand: {},
  };
}

export interface NanoSource {
  readonly course: Course;
  readonly profile: Profile;
  /** It must come from the same `LoadedLogic`. */
  readonly createStrategy: CreateStrategy;
  /** Whether the C stops at an index out of range and the like, which costs flash and time. */
  readonly checks: boolean;
}

/** The compact mouse with this strategy, as the C that the standalone firmware calls. */
export function nanoC(
  logic: LoadedLogic,
  { course, profile, createStrategy, checks }: NanoSource,
): Translation {
  const { CompactMouse } = logic.module<typeof compactMouse>('firmware-logic/compact/compact-mouse.ts');
  const { NanoLogic } = logic.module<typeof nanoLogic>('firmware-logic/compact/nano-logic.ts');
  const times = motionTimes(limitedTo(UKMARSBOT_ABILITIES, profile), Math.max(course.width, course.height));
  const root = new NanoLogic(new CompactMouse(course, { createStrategy, times, waitMs: WAIT_MS }));
  return translate(logic, root, { prefix: 'logic_', entries: entriesFor(course), checks });
}
