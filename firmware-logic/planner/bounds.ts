import type { MotionTimes } from '../motion-times.ts';
import { TURN_KINDS, TURN_SHAPES } from './lattice.ts';

/** The least time that any motion takes for half a move, which makes a flood distance an estimate that A* can use. */
export function leastMsPerHalfMove({ straightMs, diagonalMs, turnMs }: MotionTimes): number {
  let least = straightMs[0][1];
  for (let steps = 1; steps < diagonalMs.length; steps++) {
    for (const table of straightMs) least = Math.min(least, Math.floor(table[steps] / steps));
    if (turnMs.in45 !== undefined || turnMs.in135 !== undefined) {
      least = Math.min(least, Math.floor(diagonalMs[steps] / (2 * steps)));
    }
  }
  for (const kind of TURN_KINDS) {
    const { from, steps } = TURN_SHAPES[kind];
    const halfMoves = steps.reduce(
      (sum, step) => sum + ((step & 1) === Number(from === 'diagonal') ? 1 : 2),
      0,
    );
    const ms = turnMs[kind];
    if (ms !== undefined && halfMoves > 0) least = Math.min(least, Math.floor(ms / halfMoves));
  }
  return least;
}

/**
 * By the steps that a line has run: the most that it can still gain, thanks to its speed, on any other run along
 * the same line. Once it is that far behind, following it further is wasted.
 */
export function catchUpTimes(rollingMs: Int32Array, brakingMs: Int32Array): Int32Array {
  const catchUpMs = new Int32Array(rollingMs.length);
  for (const endingMs of [rollingMs, brakingMs]) {
    for (let more = 0; more < rollingMs.length; more++) {
      const runs = rollingMs.length - more;
      let slowestMs = 0;
      for (let run = 0; run < runs; run++)
        slowestMs = Math.max(slowestMs, endingMs[run + more] - rollingMs[run]);
      for (let run = 0; run < runs; run++) {
        catchUpMs[run] = Math.max(catchUpMs[run], slowestMs - (endingMs[run + more] - rollingMs[run]));
      }
    }
  }
  return catchUpMs;
}
