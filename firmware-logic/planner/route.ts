import type { Integers } from '../integers.ts';
import type { Pose } from '../maze/course.ts';
import type { WallMap } from '../maze/wall-map.ts';
import { STEP_X, STEP_Y, TURN_SHAPES, type TurnKind } from './lattice.ts';

export type MotionKind = TurnKind | 'straight' | 'diagonal';

/** A best route may cross itself, to turn round a loop at speed, but it cannot gain by doing so twice in a cell. */
export function maxRouteCells(cellCount: number): number {
  return 2 * cellCount;
}

/** A planned speed run: its motions, and the cells that they pass through from start to goal. */
export class Route<Cells extends Integers = Int32Array> {
  readonly kinds: MotionKind[];
  /** The steps of a straight or a diagonal, or the side of a turn: 1 right, -1 left. */
  readonly amounts: Int16Array;
  motionCount = 0;
  readonly cells: Cells;
  cellCount = 0;
  private readonly map: WallMap;
  private latticeX = 0;
  private latticeY = 0;
  private direction = 0;

  constructor(map: WallMap, cells: Cells) {
    // A line and the smooth turn after it enter a cell each, or two between them. A mouse that spins needs two motions
    // for a cell, but never crosses its own route. The spin at the start and the last line may enter none.
    const maxMotions = cells.length + 2;
    this.map = map;
    this.kinds = new Array<MotionKind>(maxMotions).fill('straight');
    this.amounts = new Int16Array(maxMotions);
    this.cells = cells;
  }

  clear(): void {
    this.motionCount = 0;
    this.cellCount = 0;
  }

  beginAt(start: Pose): void {
    this.latticeX = 2 * start.x + 1;
    this.latticeY = 2 * start.y + 1;
    this.direction = 2 * start.heading;
    this.cells[this.cellCount++] = this.map.cellAt(start.x, start.y);
  }

  /** A straight or a diagonal, as the direction has it. */
  addLine(steps: number): void {
    if (steps > 0) this.addMotion((this.direction & 1) === 0 ? 'straight' : 'diagonal', steps);
    for (let step = 0; step < steps; step++) this.step(this.direction);
  }

  addTurn(kind: TurnKind, toRight: boolean): void {
    const shape = TURN_SHAPES[kind];
    const clockwise = toRight ? 1 : 7;
    this.addMotion(kind, toRight ? 1 : -1);
    for (let step = 0; step < shape.steps.length; step++)
      this.step((this.direction + clockwise * shape.steps[step]) & 7);
    this.direction = (this.direction + clockwise * shape.eighths) & 7;
  }

  private addMotion(kind: MotionKind, amount: number): void {
    this.kinds[this.motionCount] = kind;
    this.amounts[this.motionCount++] = amount;
  }

  private step(direction: number): void {
    const stepX = STEP_X[direction];
    const stepY = STEP_Y[direction];
    const x = this.latticeX + stepX;
    const y = this.latticeY + stepY;
    this.latticeX = x;
    this.latticeY = y;
    if ((x & 1) === 0) this.cells[this.cellCount++] = this.map.cellAt((x + stepX) >> 1, y >> 1);
    if ((y & 1) === 0) this.cells[this.cellCount++] = this.map.cellAt(x >> 1, (y + stepY) >> 1);
  }
}
