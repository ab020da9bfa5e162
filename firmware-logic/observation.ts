/** What the mouse learned from a command: the sum of the `WALL_` bits it saw, or `BLOCKED`. */
export type Observation = number;

// Each is bit number `turn`, so a wall's side follows from the mouse's heading.
export const WALL_AHEAD = 1;
export const WALL_RIGHT = 2;
export const WALL_LEFT = 8;

/** The move was refused. The mouse has turned, and stands in the centre of the same cell facing a wall. */
export const BLOCKED = 16;
