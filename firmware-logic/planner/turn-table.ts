import { STEP_X, STEP_Y, type Stance, TURN_KINDS, TURN_SHAPES, type TurnKind } from '../lattice.ts';
import type { MotionTimes } from '../motion-times.ts';

/** A stance as a number: for square directions, the number of half cells since the last centre, modulo 2. */
export const AT_CENTRE = 0;
export const AT_EDGE = 1;

// The fields of a turn's row. Its four checks are the lattice points that must be open, relative to its beginning.
export const FIRST_CHECK = 0;
export const NODE_SHIFT = 4;
export const TURN_COST = 5;
export const ROW_LENGTH = 6;

export interface TurnChoice {
  readonly kind: TurnKind;
  readonly side: 1 | -1;
}

/**
 * The turns that a mouse can make, compiled for one lattice. A group is the turns to one side from one stance and
 * direction. They share their first diagonal step, the gate, so one closed wall rules out the whole group.
 */
export class TurnTable {
  readonly rows: Int32Array;
  readonly choices: TurnChoice[] = [];
  /** By `groupOf`: where each group's rows begin. The next entry is where they end. */
  readonly groupStarts: Int32Array = new Int32Array(GROUP_COUNT + 1);
  readonly gates: Int32Array = new Int32Array(GROUP_COUNT);
  /** The change in lattice point for one step, by direction. */
  readonly stepOffsets: Int32Array;

  constructor(latticeWidth: number, turnMs: MotionTimes['turnMs']) {
    this.stepOffsets = Int32Array.from(STEP_X, (dx, direction) => dx + latticeWidth * STEP_Y[direction]);
    const smooth = TURN_KINDS.filter(
      (kind) => turnMs[kind] !== undefined && TURN_SHAPES[kind].steps.length > 0,
    );
    const kinds: readonly TurnKind[] = smooth.length > 0 ? smooth : ['spin90'];
    const rows: number[] = [];
    for (let group = 0; group < GROUP_COUNT; group++) {
      const side = (group & 1) === 1 ? 1 : -1;
      const direction = group >> 2;
      const square: Stance = ((group >> 1) & 1) === AT_CENTRE ? 'centre' : 'edge';
      const stance = (direction & 1) === 1 ? 'diagonal' : square;
      // Until a turn says otherwise: the post beside an edge or a centre, which is never open.
      this.gates[group] = this.stepOffsets[(direction + (stance === 'centre' ? 1 : 2)) & 7];
      for (const kind of kinds) {
        if (TURN_SHAPES[kind].from !== stance) continue;
        const checks = this.pointsToCheck(kind, direction, side);
        const exitDirection = (direction + side * TURN_SHAPES[kind].eighths) & 7;
        const nodeShift = 8 * this.displacement(kind, direction, side) + exitDirection - direction;
        rows.push(checks[0], checks[1], checks[2], checks[3], nodeShift, turnMs[kind] as number);
        this.choices.push({ kind, side });
        this.gates[group] = checks[stance === 'centre' ? 1 : 0];
      }
      this.groupStarts[group + 1] = rows.length;
    }
    this.rows = Int32Array.from(rows);
  }

  private displacement(kind: TurnKind, direction: number, side: number): number {
    return TURN_SHAPES[kind].steps.reduce(
      (sum, step) => sum + this.stepOffsets[(direction + side * step) & 7],
      0,
    );
  }

  /** A turn that does not end on a smooth finish must be able to take one more step, or it leads nowhere. */
  private pointsToCheck(kind: TurnKind, direction: number, side: number): number[] {
    const { steps, eighths } = TURN_SHAPES[kind];
    const path = steps.length === 0 || ((direction + eighths) & 1) === 1 ? [...steps, eighths] : steps;
    let point = 0;
    return [0, 1, 2, 3].map((index) => {
      if (index < path.length) point += this.stepOffsets[(direction + side * path[index]) & 7];
      return point;
    });
  }
}

const GROUP_COUNT = 8 * 2 * 2;

/** The group of left turns. That of right turns follows it. */
export function groupOf(direction: number, stance: number): number {
  return (direction << 2) | (stance << 1);
}
