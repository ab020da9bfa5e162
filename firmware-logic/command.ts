import type { Turn } from './maze/compass.ts';

/** What the body is to do next. The mouse reuses one such object. For `race`, the motions are in `Mouse.route`. */
export interface Command {
  kind: 'look' | 'move' | 'park' | 'race' | 'finish';
  turn: Turn;
  waitMs: number;
}

/** How a run ended. The logic finds most of these by itself. `FAILURES` explains them, and adds the host's. */
export type Status =
  | 'solved'
  | 'unreachable'
  | 'circling'
  | 'gave-up'
  | 'crashed'
  | 'strategy-error'
  | 'move-limit'
  | 'out-of-time';
