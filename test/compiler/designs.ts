import { centreGoal } from '../../firmware-logic/maze/course.ts';
import { CORNER_START } from '../../mazes/maze.ts';
import { settingsOf } from '../../run/driver.ts';

export const ALL_ABILITIES = { smoothTurns: true, diagonals: true, dashes: true };

/** A built-in strategy in a square maze with the goal in its centre. */
export function designFor(side, options = {}, name = 'prover') {
  const course = { width: side, height: side, start: CORNER_START, goal: centreGoal(side, side) };
  return { course, settings: settingsOf(options, { name }), abilities: ALL_ABILITIES };
}
