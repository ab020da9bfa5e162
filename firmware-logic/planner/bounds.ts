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

/** The most that one leg can add to a node's cost in A*: its own time, and as much again if it leads away from the goal. */
export function mostRiseMs({ straightMs, diagonalMs, turnMs }: MotionTimes): number {
  let lineMs = 0;
  for (const table of [...straightMs, diagonalMs]) for (const ms of table) lineMs = Math.max(lineMs, ms);
  const turnsMs = TURN_KINDS.map((kind) => turnMs[kind] ?? 0);
  // An estimate at an edge supposes that the mouse is heading the right way, which can be out by a move.
  return 2 * (lineMs + Math.max(...turnsMs) + straightMs[0][1]);
}

/**
 * A mouse that began a line earlier is going faster, so it may overtake one that passed the same place before it. This
 * gives, by the steps that it has run, the most time that it can still make up. One that is further behind never will.
 */
export function catchUpTimes(rollingMs: Int32Array, brakingMs: Int32Array): Int32Array {
  const catchUpMs = new Int32Array(rollingMs.length);
  for (const endingMs of new Set([rollingMs, brakingMs])) {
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
