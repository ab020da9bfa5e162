import { InputError } from '../../firmware-logic/input-error.ts';
import { mouseStopped, RunFailure } from '../../hal/run-failure.ts';
import { type CreatePilot, describeStep, type PilotCommand } from '../pilot.ts';
import type { Question } from './strategy.worker.ts';
import type { StrategyScript } from './strategy-script.ts';
import { StrategyThread } from './strategy-thread.ts';
import { Transcript } from './transcript.ts';

/** Throws if the file's top level fails, or exports no strategy. */
export async function checkLoads(script: StrategyScript, timeoutMs: number): Promise<void> {
  const thread = StrategyThread.take();
  const { fault } = await thread.ask({ kind: 'load', script }, timeoutMs);
  await thread.release();
  if (fault !== undefined) throw new InputError(`${script.path}: while loading, the strategy ${fault}`);
}

/** Runs the mouse's logic with a user's strategy on another thread, so that the driver stays free to stop the mouse. */
export function strategyPilot(script: StrategyScript, timeoutMs: number): CreatePilot {
  return (course, settings, abilities, { report, costs }) => {
    const thread = StrategyThread.take();
    const transcript = new Transcript(report);
    let released: Promise<void> | undefined;
    let pose = course.start;
    let steps = 0;

    const ask = async (question: Question): Promise<PilotCommand | undefined> => {
      if (released) throw mouseStopped();
      const { output, command, fault } = await thread.ask(question, timeoutMs);
      if (output !== '') for (const line of output.trimEnd().split('\n')) transcript.log(line);
      if (fault === undefined) return command;
      throw new RunFailure('strategy-error', `${describeStep(steps, pose.x, pose.y)}: the strategy ${fault}`);
    };

    return {
      async step(observation, clockMs, reached) {
        pose = reached;
        transcript.clockMs = clockMs;
        if (++steps === 1) {
          await ask({ kind: 'load', script });
          await ask({ kind: 'begin', course, settings, abilities, costs });
        }
        return (await ask({ kind: 'step', observation, clockMs, pose })) as PilotCommand;
      },
      close() {
        released ??= thread.release();
        return released;
      },
    };
  };
}
