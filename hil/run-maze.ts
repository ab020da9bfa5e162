import { CellSet } from '../firmware-logic/maze/cell-set.ts';
import { UNKNOWN_IS_WALL } from '../firmware-logic/maze/wall-map.ts';
import { Flood, UNREACHED } from '../firmware-logic/search/flood.ts';
import type { Hal } from '../hal/hal.ts';
import { courseOf, type Maze } from '../mazes/maze.ts';
import { type DriveOptions, driveMouse } from '../run/driver.ts';
import type { RunEvent, RunResult } from '../run/record/run-events.ts';
import { pilotFor, type UserLogic } from '../run/user-logic/user-logic.ts';
import { SimHal } from '../sim-hal/sim-hal.ts';

export const HAL_NAMES = ['sim', 'serial', 'avr'] as const;

export interface RunOptions extends Omit<DriveOptions, 'maze' | 'resumed'> {
  /** The simulated mouse (the default), the virtual board behind the serial stack, or the emulated UKMARSBOT. */
  readonly hal?: (typeof HAL_NAMES)[number];
  readonly seed?: number;
  /** The probability that a wall reading is flipped. The mouse is then wary, unless `wary` is false. */
  readonly misreads?: number;
  /** The probability that a line on the serial link is spoiled. */
  readonly lineFaults?: number;
  /** With `serial`: a real board on a stand, which is fed the maze's walls. */
  readonly port?: string;
  readonly baudRate?: number;
  /** A strategy file or an mms program, from `chooseLogic`. Unlike a function, it can be sent to a thread. */
  readonly userLogic?: UserLogic;
  /** What the run record calls the maze. */
  readonly name?: string;
}

/** Explores a saved maze and makes the speed run. */
export async function runMaze(maze: Maze, options: RunOptions = {}): Promise<RunResult> {
  const { name = 'maze', misreads = 0, wary = misreads > 0, userLogic } = options;
  // Only the simulated mouse can see past its own cell, so that the others rehearse what a robot would do.
  const sight = (options.hal ?? 'sim') === 'sim' ? maze.walls : undefined;
  const createPilot = userLogic ? await pilotFor(userLogic, sight) : options.createPilot;
  const hal = await createHal(maze, options);
  const listener = options.onEvent;
  const onEvent =
    listener &&
    ((event: RunEvent): void =>
      listener(event.type === 'end' ? { ...event, result: judged(event.result, maze) } : event));
  const driveOptions = { ...options, wary, onEvent, createPilot, maze: { name, walls: maze.walls } };
  return judged(await driveMouse(hal, courseOf(maze), driveOptions), maze);
}

/** The mouse can only believe that the goal is walled off. With the true maze at hand, that can be checked. */
function judged(result: RunResult, { walls, start, goal, goalIsDefault }: Maze): RunResult {
  if (result.status !== 'unreachable') return result;
  const flood = new Flood(walls);
  flood.fill(new CellSet(walls, goal), UNKNOWN_IS_WALL);
  if (flood.distances[walls.cellAt(start.x, start.y)] !== UNREACHED) {
    return {
      ...result,
      status: 'misled',
      message: 'wrong readings made the mouse take the goal for walled off',
    };
  }
  if (!goalIsDefault) return result;
  return {
    ...result,
    message: 'the maze marks no goal and its centre is walled off. Name the goal with --goal X,Y.',
  };
}

// The serial stack and the emulator load only when they are used.
async function createHal(maze: Maze, options: RunOptions): Promise<Hal> {
  if (options.hal === 'serial') return (await import('./rig/serial-rig.ts')).createSerialHal(maze, options);
  if (options.hal === 'avr') return (await import('./avr/avr-hal.ts')).createAvrHal(maze, options);
  return new SimHal(maze, options);
}
