import type { Heading } from '../../firmware-logic/maze/compass.ts';
import type { MotionTimes } from '../../firmware-logic/motion-times.ts';
import { effectiveDistance } from './score.ts';

/** The planner counts in whole numbers, and mms in halves of a point. */
const HALVES_PER_POINT = 2;
/** A turn command costs a point, and so does beginning the line that follows it. A half step then costs a half. */
const BEND = 2 * HALVES_PER_POINT;
/** A line of a single half step costs a half less than that rule says. */
const SHORT_LINE = -1;

/** The planner's tables in halves of an mms point. Each turn is its half steps and the bends between them. */
export function mmsCosts(sideCells: number): MotionTimes {
  const line = new Int32Array(2 * sideCells + 1).map((_, halfSteps) => halfSteps);
  return {
    straightMs: [line, line, line],
    diagonalMs: line,
    turnMs: {
      // A turn in the start cell is no part of the run.
      spin90: 0,
      spin180: 0,
      long90: 4 + BEND,
      long180: 6 + 2 * BEND,
      in45: 2 + BEND,
      out45: 2 + BEND,
      in135: 3 + 2 * BEND + SHORT_LINE,
      out135: 3 + 2 * BEND + SHORT_LINE,
      diagonal90: 2 + BEND,
    },
    // A whole cell, after no turn, one, two or one.
    searchMoveMs: Int32Array.of(2, 3, 4, 3).map((points) => points * HALVES_PER_POINT),
  };
}

/** A way through the cells so far, by its last half step. */
interface Way {
  readonly points: number;
  readonly direction: number;
  /** The half steps of the line that it ends on. */
  readonly halfSteps: number;
  /** The way to the beginning of that line. */
  readonly before?: Way;
}

function turnCommands(from: number, to: number): string[] {
  const clockwise = (to - from) & 7;
  const side = clockwise <= 4 ? 'Right' : 'Left';
  const eighths = Math.min(clockwise, 8 - clockwise);
  return [...Array(eighths >> 1).fill(`turn${side}`), ...Array(eighths & 1).fill(`turn${side}45`)];
}

function stepped(way: Way, direction: number): Way {
  const goesOn = direction === way.direction;
  const halfSteps = goesOn ? way.halfSteps + 1 : 1;
  const added = effectiveDistance(halfSteps) - effectiveDistance(halfSteps - 1);
  const points = way.points + turnCommands(way.direction, direction).length + added;
  return { points, direction, halfSteps, before: goesOn ? way.before : way };
}

/** Ways that end alike go on alike, and past its second half step a line's length makes no difference. */
function cheapestOfEachEnding(ways: Way[]): Way[] {
  const ending = ({ direction, halfSteps }: Way): number => 2 * direction + Math.min(halfSteps - 1, 1);
  return [...new Map(ways.sort((a, b) => b.points - a.points).map((way) => [ending(way), way])).values()];
}

/**
 * The commands of the lowest score that take a mouse from cell to cell by `headings`, from centre to centre. It
 * takes each corner either through the middle of its cell or on a diagonal.
 */
export function commandsAlong(facing: Heading, headings: readonly Heading[]): string[] {
  if (headings.length === 0) return [];
  let ways = [stepped({ points: 0, direction: 2 * facing, halfSteps: 0 }, 2 * headings[0])];
  for (let index = 1; index < headings.length; index++) {
    const [entry, exit] = [2 * headings[index - 1], 2 * headings[index]];
    const bend = ((exit - entry + 4) & 7) - 4;
    const square = ways.map((way) => stepped(stepped(way, entry), exit));
    const cut = Math.abs(bend) === 2 ? ways.map((way) => stepped(way, (entry + bend / 2) & 7)) : [];
    ways = cheapestOfEachEnding([...square, ...cut]);
  }
  const arrivals = ways.map((way) => stepped(way, 2 * headings[headings.length - 1]));
  const commands: string[][] = [];
  for (let way: Way | undefined = arrivals.sort((a, b) => a.points - b.points)[0]; way; way = way.before) {
    if (way.halfSteps === 0) continue;
    const isWhole = way.halfSteps % 2 === 0 && way.direction % 2 === 0;
    const forward = isWhole ? `moveForward ${way.halfSteps / 2}` : `moveForwardHalf ${way.halfSteps}`;
    commands.push([...turnCommands(way.before?.direction ?? way.direction, way.direction), forward]);
  }
  return commands.reverse().flat();
}
