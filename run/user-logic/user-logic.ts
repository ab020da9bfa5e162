import { existsSync } from 'node:fs';
import { InputError } from '../../firmware-logic/input-error.ts';
import type { WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { DEFAULT_STRATEGY, STRATEGIES } from '../../firmware-logic/strategies/index.ts';
import type { CreatePilot } from '../pilot.ts';
import type { StrategyScript } from './strategy-script.ts';

export const DEFAULT_TIMEOUT_SECONDS = 10;
/** Every maze of a program that never exits takes this much longer, but it outlasts a pause of a second. */
const DEFAULT_LINGER_SECONDS = 1.5;

/** Whose decisions drive the mouse. */
export interface LogicChoice {
  /** A built-in strategy's name, or the path of a file that default-exports a strategy. */
  readonly strategy?: string;
  /** The shell command that runs an mms program. */
  readonly algo?: string;
  /** How long a strategy file or a program may take over one move. */
  readonly timeoutSeconds?: number;
}

/** Logic that runs apart from the driver, so that it can be stopped whatever it does. */
export type UserLogic = { readonly timeoutSeconds?: number } & (
  | { readonly script: StrategyScript }
  | { readonly command: string }
);

/** The options of `runMaze` for a choice. A strategy file is compiled and loaded here, so that it fails early. */
export async function chooseLogic({
  strategy = DEFAULT_STRATEGY,
  algo,
  timeoutSeconds,
}: LogicChoice): Promise<{ strategy: string; userLogic?: UserLogic }> {
  if (algo?.trim() === '') throw new InputError('--algo needs a command, as in --algo "python3 main.py"');
  if (algo !== undefined && strategy !== DEFAULT_STRATEGY)
    throw new InputError('give either --strategy or --algo. Only `regress` takes both, to compare them.');
  if (algo !== undefined) return { strategy: algo, userLogic: { command: algo, timeoutSeconds } };
  if (STRATEGIES.has(strategy)) return { strategy };
  if (!existsSync(strategy)) {
    const names = [...STRATEGIES.keys()].join(', ');
    throw new InputError(`${strategy}: no such strategy. Give a TypeScript file or one of ${names}.`);
  }
  const script = await (await import('./compile-strategy.ts')).compileStrategy(strategy);
  await (await import('./strategy-pilot.ts')).checkLoads(script, timeoutMsOf(timeoutSeconds));
  return { strategy, userLogic: { script, timeoutSeconds } };
}

/** `sight` is the true maze, with which an mms program can look past the mouse's cell. */
export async function pilotFor(logic: UserLogic, sight?: WallMap): Promise<CreatePilot> {
  const timeoutMs = timeoutMsOf(logic.timeoutSeconds);
  if ('script' in logic) return (await import('./strategy-pilot.ts')).strategyPilot(logic.script, timeoutMs);
  const { ChildProgram } = await import('./mms/program.ts');
  const { programPilot } = await import('./mms/program-pilot.ts');
  const lingerMs = 1000 * (logic.timeoutSeconds ?? DEFAULT_LINGER_SECONDS);
  return programPilot({ start: (log) => new ChildProgram(logic.command, log), timeoutMs, lingerMs, sight });
}

function timeoutMsOf(seconds = DEFAULT_TIMEOUT_SECONDS): number {
  return 1000 * seconds;
}
