import { type Integers, integersUpTo } from '../integers.ts';
import { CellSet } from '../maze/cell-set.ts';
import type { Course } from '../maze/course.ts';
import { type Assumption, PRESENT, WallMap } from '../maze/wall-map.ts';
import type { MotionTimes } from '../motion-times.ts';
import { Flood, UNREACHED } from '../search/flood.ts';
import { Frontier } from '../search/frontier.ts';
import { catchUpTimes, leastMsPerHalfMove, mostRiseMs } from './bounds.ts';
import { copyWithoutDeadEnds } from './dead-ends.ts';
import * as numbering from './graph.ts';
import type { TurnKind } from './lattice.ts';

// Node looks up an imported name each time that it is used, but builds a local constant into the code.

const { AT_CENTRE, AT_EDGE, DIAGONAL_LEFT, DIAGONAL_RIGHT, sidewaysOf } = numbering;
const { DOUBLING_BACK, OFF_DIAGONAL, SHAPE_MASK, STEPS_SHIFT, TO_RIGHT } = numbering;

/** Few plans on a 16×16 maze have more nodes waiting than this. */
const TIGHT_HEAP = 1024;
const SHORT_NEVER_MS = 0xffff;

export interface SearchMemory {
  /** The arrays of the search's flood. */
  readonly distances: Int32Array;
  readonly queue: Integers;
  /** Keep the other arrays small enough for a chip, at some cost in time. */
  readonly isTight: boolean;
}

/**
 * A* over the graph that `RunPlanner` describes. The legs are not stored: from each node that it expands, the search
 * runs down the line and tries every turn off it. A subclass says where the search begins.
 */
export class LegSearch {
  /** It is idle between searches, so others may borrow it. */
  readonly frontier: Frontier;
  protected readonly times: MotionTimes;
  protected readonly graph: numbering.RunGraph;
  protected readonly startCell: number;
  protected readonly goal: CellSet;
  /** The passages that may be used. */
  protected readonly pruned: WallMap;
  /** The moves from each cell to where the search ends. */
  protected readonly flood: Flood;
  /** The last leg of the best way to each node. */
  protected readonly legs: Integers;
  /**
   * The earliest time at which a line has passed each centre and, after those, every second step of a diagonal. It
   * only serves to cut hopeless lines short, so a time too late for its elements is simply not noted.
   */
  protected readonly passMs: Integers;
  /** The time of the quickest finish so far, or at first the bound. */
  protected bestMs = UNREACHED;
  /** The node at which the last straight of that finish begins, and the steps of that straight. */
  protected lastNode = 0;
  protected lastSteps = 0;
  /** The nodes expanded and the places at which turns were tried, which together measure a search's time. */
  protected effort = 0;
  // The inner loops read these three of `pruned` and `flood`.
  private readonly open: Uint8Array;
  private readonly offsets: Int32Array;
  private readonly distances: Int32Array;
  private readonly queue: Integers;
  private readonly neverMs: number;
  /**
   * The bends by their shape, with `UNREACHED` for those that the mouse cannot make. A turn that ends on an edge includes
   * the estimate from there to the centre, so that `centreMs` is all that remains to be added.
   */
  private readonly toCentreMs: Int32Array;
  private readonly toDiagonalMs: Int32Array;
  /** The mouse's `curve90`, or its `spin90` if it has no smooth turn. */
  private readonly squareTurnMs: number;
  private readonly halfMoveMs: number;
  private readonly moveMs: number;
  private readonly straightCatchUpMs: Int32Array;
  private readonly diagonalCatchUpMs: Int32Array;

  constructor(course: Course, times: MotionTimes, { distances, queue, isTight }: SearchMemory) {
    const map = new WallMap(course.width, course.height, PRESENT);
    const graph = new numbering.RunGraph(map, times);
    const { curve90, spin90 } = times.turnMs;
    const byShape = (kinds: readonly TurnKind[]): Int32Array =>
      new Int32Array(SHAPE_MASK + 1).map((_, shape) => times.turnMs[kinds[shape >> 1]] ?? UNREACHED);
    this.times = times;
    this.graph = graph;
    this.startCell = map.cellAt(course.start.x, course.start.y);
    this.goal = new CellSet(map, course.goal);
    this.pruned = map;
    this.queue = queue;
    this.flood = new Flood(map, distances, queue);
    this.open = map.openings;
    this.offsets = map.offsets;
    this.distances = distances;
    this.halfMoveMs = leastMsPerHalfMove(times);
    this.moveMs = 2 * this.halfMoveMs;
    this.toCentreMs = byShape(numbering.BENDS_TO_CENTRE);
    this.toDiagonalMs = byShape(numbering.BENDS_TO_DIAGONAL).map((ms) => ms + this.halfMoveMs);
    this.squareTurnMs = curve90 === undefined ? spin90 : curve90 + this.halfMoveMs;
    this.straightCatchUpMs = catchUpTimes(times.straightMs[0], times.straightMs[1]);
    this.diagonalCatchUpMs = catchUpTimes(times.diagonalMs, times.diagonalMs);
    const capacity = isTight
      ? Math.max(Math.min(graph.nodeCount >> 1, TIGHT_HEAP), map.cellCount, 4)
      : graph.nodeCount;
    this.frontier = new Frontier(graph.nodeCount, capacity, mostRiseMs(times));
    this.neverMs = isTight ? SHORT_NEVER_MS : UNREACHED;
    this.passMs = integersUpTo(this.neverMs, graph.firstNodes[DIAGONAL_RIGHT]);
    this.legs = integersUpTo(graph.fromRest, graph.nodeCount);
  }

  /** Takes the passages that a search may use from `map`. */
  protected prune(map: WallMap, assumption: Assumption): void {
    copyWithoutDeadEnds(map, assumption, this.pruned, this.startCell, this.goal, this.queue);
  }

  /** The flood's estimate of the time from a node to the end: its moves at the mouse's greatest pace. */
  protected floodMs(node: number): number {
    const stance = this.graph.stanceOf(node);
    return this.centreMs(this.graph.cellOf(node, stance)) + (stance === AT_CENTRE ? 0 : this.halfMoveMs);
  }

  /** What a subclass adds to the flood's estimate for a node. */
  protected correctionMs(_node: number): number {
    return 0;
  }

  /** Asked wherever a turn could begin at this time. A subclass may know that none is worth trying. */
  protected mayTurn(_stance: number, _cell: number, _heading: number, _ms: number): boolean {
    return true;
  }

  /** Begins a search for a finish sooner than `boundMs`. No node's time plus its estimate is below `floorMs`. */
  protected begin(floorMs: number, boundMs: number): void {
    this.passMs.fill(this.neverMs);
    this.frontier.begin(this.graph.nodeCount, floorMs);
    this.effort = 0;
    this.bestMs = boundMs;
  }

  /** `costMs` is the time to the node plus the flood's estimate from there. */
  protected reach(node: number, costMs: number, leg: number): void {
    if (costMs >= this.bestMs) return;
    const correctedMs = costMs + this.correctionMs(node);
    if (correctedMs < this.bestMs && this.frontier.reach(node, correctedMs)) this.legs[node] = leg;
  }

  /** Expands the cheapest node until none can lead to a better finish. Returns false if `maxEffort` runs out first. */
  protected search(maxEffort: number): boolean {
    const graph = this.graph;
    const frontier = this.frontier;
    for (let cost = frontier.cheapestCost(); cost < this.bestMs; cost = frontier.cheapestCost()) {
      if (this.effort > maxEffort) return false;
      this.effort++;
      const node = frontier.take();
      const stance = graph.stanceOf(node);
      const cell = graph.cellOf(node, stance);
      const estimateMs = this.centreMs(cell) + (stance === AT_CENTRE ? 0 : this.halfMoveMs);
      const ms = cost - estimateMs - this.correctionMs(node);
      if (stance === AT_CENTRE || stance === AT_EDGE) this.runStraight(node, stance, cell, ms);
      else this.runDiagonal(cell, node & 3, stance - DIAGONAL_LEFT, ms);
    }
    return true;
  }

  /** The flood's estimate from the centre of a cell. */
  private centreMs(cell: number): number {
    return this.moveMs * this.distances[cell];
  }

  private runStraight(from: number, stance: number, firstCell: number, beginMs: number): void {
    const open = this.open;
    const hasBends = this.graph.hasBends;
    const hasCurves = this.graph.hasCurves;
    const fromRest = this.legs[from] === this.graph.fromRest;
    const rollingMs = this.times.straightMs[fromRest ? 1 : 0];
    const brakingMs = this.times.straightMs[fromRest ? 2 : 1];
    const heading = from & 3;
    const stride = this.offsets[heading];
    let cell = firstCell;
    let steps = 0;
    if (stance === AT_EDGE) this.turnSquare(AT_EDGE, cell, heading, steps++, beginMs + rollingMs[0]);
    // The boundary ends every line.
    for (; ; steps += 2) {
      if (this.distances[cell] === 0) this.finish(from, steps, beginMs + brakingMs[steps]);
      const ms = beginMs + rollingMs[steps];
      // A run from rest is on another speed curve, so it cannot be compared with the others.
      const behindMs = fromRest ? -1 : this.behindAt(4 * cell + heading, ms);
      if (behindMs >= this.straightCatchUpMs[steps]) return;
      const mayBend = behindMs < 0 && this.mayTurn(AT_CENTRE, cell, heading, ms) && hasBends;
      if (!hasBends && !hasCurves) this.turnSquare(AT_CENTRE, cell, heading, steps, ms);
      if (((open[cell] >> heading) & 1) === 0) return;
      cell += stride;
      if (hasCurves) this.turnSquare(AT_EDGE, cell, heading, steps + 1, beginMs + rollingMs[steps + 1]);
      if (!mayBend) continue;
      const leg = steps << STEPS_SHIFT;
      if (((open[cell] >> sidewaysOf(heading, 0)) & 1) === 1) this.bend(cell, heading, leg, ms);
      if (((open[cell] >> sidewaysOf(heading, TO_RIGHT)) & 1) === 1)
        this.bend(cell, heading, leg | TO_RIGHT, ms);
    }
  }

  private runDiagonal(firstCell: number, firstHeading: number, firstSide: number, beginMs: number): void {
    let cell = firstCell;
    let heading = firstHeading;
    for (let steps = 0, side = firstSide; ; steps++, side ^= TO_RIGHT) {
      const ms = beginMs + this.times.diagonalMs[steps];
      // Only north and south are noted, which leaves the lowest bit of the heading free for the side.
      const behindMs =
        (heading & 1) === 0 ? this.behindAt(this.graph.nodeAt(DIAGONAL_LEFT, cell, heading | side), ms) : -1;
      if (behindMs >= this.diagonalCatchUpMs[steps]) return;
      if (behindMs < 0 && this.mayTurn(DIAGONAL_LEFT + side, cell, heading, ms)) {
        this.bend(cell, heading, (steps << STEPS_SHIFT) | OFF_DIAGONAL | side, ms);
      }
      const sideways = sidewaysOf(heading, side);
      cell += this.offsets[sideways];
      if (((this.open[cell] >> heading) & 1) === 0) return;
      heading = sideways;
    }
  }

  /** Notes that a line passes a place, and returns how far it is behind the earliest one, or -1 if it leads. */
  private behindAt(place: number, ms: number): number {
    const earliestMs = this.passMs[place];
    if (ms >= earliestMs) return earliestMs === this.neverMs ? -1 : ms - earliestMs;
    this.passMs[place] = ms;
    return -1;
  }

  /** To each open side of a cell: a curve that ends at the next edge, or a spin that stays in the centre. */
  private turnSquare(ending: number, cell: number, heading: number, steps: number, ms: number): void {
    if (!this.mayTurn(ending, cell, heading, ms)) return;
    this.effort++;
    for (let side = 0; side <= TO_RIGHT; side++) {
      const exit = sidewaysOf(heading, side);
      if (((this.open[cell] >> exit) & 1) === 0) continue;
      const lastCell = ending === AT_EDGE ? cell + this.offsets[exit] : cell;
      const costMs = ms + this.squareTurnMs + this.centreMs(lastCell);
      this.reach(this.graph.nodeAt(ending, lastCell, exit), costMs, (steps << STEPS_SHIFT) | side);
    }
  }

  /**
   * The mouse enters `cell` by `heading` and leaves by the side in `leg`. The exits of the cells after that decide
   * which bends this can be.
   */
  private bend(cell: number, heading: number, leg: number, ms: number): void {
    const open = this.open;
    this.effort++;
    const shape = leg & SHAPE_MASK;
    const sideways = sidewaysOf(heading, leg);
    const back = heading ^ 2;
    // A diagonal leaves its cells by the left and the right in turn.
    const diagonal = this.graph.firstNodes[DIAGONAL_RIGHT - (leg & TO_RIGHT)];
    const second = cell + this.offsets[sideways];
    const exits = open[second];
    const secondMs = ms + this.centreMs(second);
    if (((exits >> sideways) & 1) === 1 || this.distances[second] === 0) {
      this.reach(4 * second + sideways, secondMs + this.toCentreMs[shape], leg);
    }
    if (((exits >> back) & 1) === 1) {
      const third = second + this.offsets[back];
      const thirdMs = ms + this.centreMs(third);
      const backLeg = leg | DOUBLING_BACK;
      if (((open[third] >> back) & 1) === 1 || this.distances[third] === 0) {
        this.reach(4 * third + back, thirdMs + this.toCentreMs[shape | DOUBLING_BACK], backLeg);
      }
      if (((open[third] >> sideways) & 1) === 1) {
        this.reach(diagonal + 4 * third + back, thirdMs + this.toDiagonalMs[shape | DOUBLING_BACK], backLeg);
      }
    }
    if (((exits >> heading) & 1) === 1 && (leg & OFF_DIAGONAL) === 0) {
      this.reach(diagonal + 4 * second + sideways, secondMs + this.toDiagonalMs[shape], leg);
    }
  }

  protected finish(from: number, steps: number, ms: number): void {
    if (ms >= this.bestMs) return;
    this.bestMs = ms;
    this.lastNode = from;
    this.lastSteps = steps;
  }
}
