/**
 * Speed runs move on a lattice of half cells. Cell (x, y) has its centre at (2x + 1, 2y + 1), a point with one
 * even coordinate is the middle of a wall's place (an edge), and a point with two is a post. A direction is in
 * eighths of a turn clockwise from north, so it is twice the heading, and the odd ones are diagonal.
 */
export const STEP_X = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1);
export const STEP_Y = Int8Array.of(1, 1, 0, -1, -1, -1, 0, 1);

/** Where a motion can begin: a cell's centre, square-on to an edge, or crossing an edge diagonally. */
export type Stance = 'centre' | 'edge' | 'diagonal';

export type TurnKind =
  | 'spin90'
  | 'spin180'
  | 'curve90'
  | 'long90'
  | 'long180'
  | 'in45'
  | 'out45'
  | 'in135'
  | 'out135'
  | 'diagonal90';

export interface TurnShape {
  readonly from: Stance;
  /** The lattice steps that the curve smooths over, as directions relative to the entry, for a right turn. */
  readonly steps: readonly number[];
  /** The whole change of direction. */
  readonly eighths: number;
}

export const TURN_SHAPES: Readonly<Record<TurnKind, TurnShape>> = {
  spin90: { from: 'centre', steps: [], eighths: 2 },
  spin180: { from: 'centre', steps: [], eighths: 4 },
  curve90: { from: 'edge', steps: [1], eighths: 2 },
  long90: { from: 'centre', steps: [0, 1, 2], eighths: 2 },
  long180: { from: 'centre', steps: [0, 1, 3, 4], eighths: 4 },
  in45: { from: 'centre', steps: [0, 1], eighths: 1 },
  out45: { from: 'diagonal', steps: [0, 1], eighths: 1 },
  in135: { from: 'centre', steps: [0, 1, 3], eighths: 3 },
  out135: { from: 'diagonal', steps: [0, 2, 3], eighths: 3 },
  diagonal90: { from: 'diagonal', steps: [0, 2], eighths: 2 },
};

export const TURN_KINDS = Object.keys(TURN_SHAPES) as readonly TurnKind[];

export function stanceAt(latticeX: number, latticeY: number, direction: number): Stance {
  if ((direction & 1) === 1) return 'diagonal';
  return (latticeX & latticeY & 1) === 1 ? 'centre' : 'edge';
}

/**
 * The side (1 right, -1 left) to which a mouse on a diagonal can turn. Its next step ends on an edge,
 * which it must go on to cross, and a turn to the other side would bounce back off that edge.
 */
export function diagonalTurnSide(latticeX: number, direction: number): 1 | -1 {
  return (latticeX & 1) === ((direction >> 1) & 1) ? -1 : 1;
}
