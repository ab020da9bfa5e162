/** An absolute direction, in quarter turns clockwise from north. `x` grows east and `y` north. */
export type Heading = 0 | 1 | 2 | 3;
export const NORTH = 0;
export const EAST = 1;
export const SOUTH = 2;
export const WEST = 3;
export const HEADING_NAMES = ['north', 'east', 'south', 'west'] as const;

/** A direction relative to the mouse, in quarter turns clockwise. */
export type Turn = 0 | 1 | 2 | 3;
export const AHEAD = 0;
export const RIGHT = 1;
export const BACK = 2;
export const LEFT = 3;
export const TURN_NAMES = ['ahead', 'right', 'back', 'left'] as const;

export function turned(heading: Heading, turn: Turn): Heading {
  return ((heading + turn) & 3) as Heading;
}

export function turnBetween(from: Heading, to: Heading): Turn {
  return ((to - from) & 3) as Turn;
}

export function quarterTurnsIn(turn: Turn): number {
  return turn === LEFT ? 1 : turn;
}
