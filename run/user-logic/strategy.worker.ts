import { parentPort } from 'node:worker_threads';
import type { Course, Pose } from '../../firmware-logic/maze/course.ts';
import type { MotionTimes } from '../../firmware-logic/motion-times.ts';
import type { Observation } from '../../firmware-logic/observation.ts';
import type { CreateStrategy } from '../../firmware-logic/strategy.ts';
import type { Abilities } from '../../hal/hal.ts';
import { RunFailure } from '../../hal/run-failure.ts';
import * as kit from '../../index.ts';
import { createMouse, mousePilot, type Pilot, type PilotCommand } from '../pilot.ts';
import type { RunSettings } from '../record/run-events.ts';
import { describeThrown, type StrategyScript, strategyLoader } from './strategy-script.ts';
import { MAX_OUTPUT_BYTES, MAX_OUTPUT_MIB } from './transcript.ts';

export type Question =
  | { readonly kind: 'load'; readonly script: StrategyScript }
  | {
      readonly kind: 'begin';
      readonly course: Course;
      readonly settings: RunSettings;
      readonly abilities: Abilities;
      readonly costs?: MotionTimes;
    }
  | {
      readonly kind: 'step';
      readonly observation: Observation;
      readonly clockMs: number;
      readonly pose: Pose;
    };

export interface Answer {
  /** What the strategy printed meanwhile. */
  readonly output: string;
  readonly command?: PilotCommand;
  /** Completes the sentence "the strategy …". */
  readonly fault?: string;
  /** The thread ends after this answer. */
  readonly isLast?: boolean;
}

let script: StrategyScript;
let createStrategy: CreateStrategy;
let pilot: Pilot;
let output = '';

function send(answer: Omit<Answer, 'output'>): void {
  parentPort?.postMessage({ ...answer, output });
  output = '';
}

// Printed text travels with the answers, which keeps it in step with the run and out of a JSON result.
for (const stream of [process.stdout, process.stderr]) {
  stream.write = (text: string | Uint8Array): boolean => {
    output += text;
    if (output.length <= MAX_OUTPUT_BYTES) return true;
    send({ fault: `printed over ${MAX_OUTPUT_MIB} MiB without moving`, isLast: true });
    // This ends only the thread. An exception would not do, since the console swallows those.
    process.exit();
  };
}

const checked: CreateStrategy = (mouse) => {
  const strategy = createStrategy(mouse);
  if (typeof strategy?.next !== 'function')
    throw new TypeError('the default export must return { next() { … } }');
  return strategy;
};

function answer(question: Question): PilotCommand | undefined {
  if (question.kind === 'step')
    return pilot.step(question.observation, question.clockMs, question.pose) as PilotCommand;
  if (question.kind === 'load') {
    script = question.script;
    createStrategy = strategyLoader(script, kit)();
  } else {
    const { course, settings, abilities, costs } = question;
    pilot = mousePilot(createMouse(course, settings, abilities, checked, costs));
  }
  return undefined;
}

parentPort?.on('message', (question: Question) => {
  try {
    send({ command: answer(question) });
  } catch (error) {
    send({ fault: `threw ${describeThrown(error instanceof RunFailure ? error.cause : error, script)}` });
  }
});
send({});
