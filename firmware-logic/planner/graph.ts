import type { WallMap } from '../maze/wall-map.ts';
import type { MotionTimes } from '../motion-times.ts';
import { TURN_KINDS, TURN_SHAPES, type TurnKind } from './lattice.ts';

// The ways in which a mouse can stand in a cell when a turn ends. Each has a block of four nodes a cell, by heading.
export const AT_CENTRE = 0;
/** On a diagonal that enters the cell by the node's heading, and leaves by its left side. */
export const DIAGONAL_LEFT = 1;
export const DIAGONAL_RIGHT = 2;
/** Square-on at the edge by which it enters. */
export const AT_EDGE = 3;

// A leg is stored as the steps of its line and, in the bits below them, the shape of its turn.
export const TO_RIGHT = 1;
/** The turn goes on round a post, until the mouse heads back the way that it came. */
export const DOUBLING_BACK = 2;
export const OFF_DIAGONAL = 4;
export const STEPS_SHIFT = 3;
export const SHAPE_MASK = (1 << STEPS_SHIFT) - 1;

/** The bends that end in a cell's centre, by their shape without its side. */
export const BENDS_TO_CENTRE: readonly TurnKind[] = ['long90', 'long180', 'out45', 'out135'];
/** The bends that end on a diagonal. The third entry is never used, since a diagonal that goes on is no turn. */
export const BENDS_TO_DIAGONAL: readonly TurnKind[] = ['in45', 'in135', 'diagonal90', 'diagonal90'];

/** The heading after a quarter turn to the side that a leg names in its lowest bit. */
export function sidewaysOf(heading: number, leg: number): number {
  return (heading + 3 + 2 * (leg & 1)) & 3;
}

/**
 * Numbers the nodes of the planner's graph, and reads its legs. `RunPlanner` explains both. Only the nodes that the
 * mouse's turns can reach exist: 4 a cell if it spins, 4 more for curves, and 8 more for diagonals.
 */
export class RunGraph {
  /** Whether the mouse has any smooth turn other than `curve90`. Such a turn spans several cells, and is a bend. */
  readonly hasBends: boolean;
  readonly hasCurves: boolean;
  readonly nodeCount: number;
  /** The first node of each stance. A stance that does not exist begins where the next one does. */
  readonly firstNodes: Int32Array;
  /** Stands for no leg, in a node in which the run begins. No line is long enough to be mistaken for it. */
  readonly fromRest: number;
  private readonly offsets: Int32Array;

  constructor(map: WallMap, times: MotionTimes) {
    const smoothTurns = TURN_KINDS.filter(
      (kind) => times.turnMs[kind] !== undefined && TURN_SHAPES[kind].steps.length > 0,
    );
    this.hasBends = smoothTurns.some((kind) => kind !== 'curve90');
    this.hasCurves = smoothTurns.includes('curve90');
    const block = 4 * map.cellCount;
    const diagonalBlock = this.hasBends ? block : 0;
    this.firstNodes = Int32Array.of(0, block, block + diagonalBlock, block + 2 * diagonalBlock);
    this.nodeCount = this.firstNodes[AT_EDGE] + (this.hasCurves ? block : 0);
    this.fromRest = ((2 * Math.max(map.width, map.height)) << STEPS_SHIFT) - 1;
    this.offsets = map.offsets;
  }

  nodeAt(stance: number, cell: number, heading: number): number {
    return this.firstNodes[stance] + 4 * cell + heading;
  }

  stanceOf(node: number): number {
    const first = this.firstNodes;
    // The blocks that begin at or before the node are counted by sign bits, since a branch would be hard to predict.
    return ((first[1] - 1 - node) >>> 31) + ((first[2] - 1 - node) >>> 31) + ((first[3] - 1 - node) >>> 31);
  }

  cellOf(node: number, stance: number): number {
    return (node - this.firstNodes[stance]) >> 2;
  }

  /** The turn with which a leg arrives at a node. */
  turnInto(node: number, leg: number): TurnKind {
    const stance = this.stanceOf(node);
    if (stance === AT_EDGE) return 'curve90';
    if (!this.hasBends) return 'spin90';
    const bend = (leg & SHAPE_MASK) >> 1;
    return stance === AT_CENTRE ? BENDS_TO_CENTRE[bend] : BENDS_TO_DIAGONAL[bend];
  }

  /** Where a leg to this node began. Retracing it spares a table of predecessors. */
  nodeBefore(node: number, leg: number): number {
    const offsets = this.offsets;
    const stance = this.stanceOf(node);
    const steps = leg >> STEPS_SHIFT;
    const exit = node & 3;
    const doublesBack = (leg & DOUBLING_BACK) !== 0;
    let heading = doublesBack ? exit ^ 2 : sidewaysOf(exit, leg ^ TO_RIGHT);
    let cell = this.cellOf(node, stance);
    if (stance === AT_EDGE) return this.straightBefore(cell - offsets[exit], heading, steps + 1);
    if (!this.hasBends) return this.straightBefore(cell, heading, steps);

    // Back to the cell in which the bend first turned aside.
    let sideways = sidewaysOf(heading, leg);
    cell -= offsets[sideways] + (doublesBack ? offsets[exit] : 0);
    if ((leg & OFF_DIAGONAL) === 0) return this.straightBefore(cell - offsets[heading], heading, steps);
    // A diagonal is a staircase of cells, entered by two headings in turn.
    for (let step = 0; step < steps; step++) {
      const entered = heading;
      cell -= offsets[entered];
      heading = sideways;
      sideways = entered;
    }
    return this.nodeAt(DIAGONAL_LEFT + ((leg ^ steps) & TO_RIGHT), cell, heading);
  }

  /** The node that lies so many half cells before a cell's centre. */
  private straightBefore(cell: number, heading: number, steps: number): number {
    const stance = (steps & 1) === 0 ? AT_CENTRE : AT_EDGE;
    // A plain product of 0 and a negative offset would be a heap-allocated -0.
    return this.nodeAt(stance, cell - Math.imul(steps >> 1, this.offsets[heading]), heading);
  }
}
