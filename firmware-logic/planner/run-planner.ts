import { CellSet } from '../maze/cell-set.ts';
import type { Course, Pose } from '../maze/course.ts';
import { type Assumption, PRESENT, UNKNOWN_IS_OPEN, WallMap } from '../maze/wall-map.ts';
import type { MotionTimes } from '../motion-times.ts';
import { Flood, UNREACHED } from '../search/flood.ts';
import { MinHeap } from '../search/min-heap.ts';
import { catchUpTimes, leastMsPerHalfMove } from './bounds.ts';
import { copyWithoutDeadEnds } from './dead-ends.ts';
import { TURN_KINDS, TURN_SHAPES, type TurnKind } from './lattice.ts';
import { Route } from './route.ts';

// A node is `16 * cell + stance + heading`, where the heading is the one by which the cell is entered.
const AT_CENTRE = 0;
const AT_EDGE = 4;
/** On a diagonal that leaves the cell by its left side. For the right side, add `SIDE_BIT`. */
const ON_DIAGONAL = 8;
const SIDE_BIT = 4;

// A turn is twice its place here, plus 1 if it is to the right. The first four and the next four are the ways to
// go on through a bend, off a straight and off a diagonal: square, zigzag, doubling back square, doubling back zigzag.
const TURNS: readonly TurnKind[] = [
  ...(['long90', 'in45', 'long180', 'in135'] as const),
  // Zigzagging on from a diagonal is no turn, so that place is free for a turn that is no bend.
  ...(['out45', 'curve90', 'out135', 'diagonal90'] as const),
  'spin90',
];
const OFF_STRAIGHT = 0;
const OFF_DIAGONAL = 8;
const CURVE = 10;
const SPIN = 16;
const TURN_BITS = 5;

const FROM_STANDSTILL = -1;

/**
 * Finds the speed run of least time, by A* with a flood as its estimate. Only the ends of turns are queued: from each,
 * the planner runs down the straight or diagonal and tries every turn off it, so that it times each line as a whole.
 */
export class RunPlanner {
  readonly route: Route;
  private readonly map: WallMap;
  private readonly start: Pose;
  private readonly goal: CellSet;
  private readonly times: MotionTimes;
  private readonly pruned: WallMap;
  private readonly flood: Flood;
  private readonly heap: MinHeap;
  /** By turn, with `UNREACHED` for those that the mouse cannot make. */
  private readonly turnMs: Int32Array;
  private readonly hasBends: boolean;
  private readonly hasCurves: boolean;
  private readonly halfMoveMs: number;
  private readonly straightCatchUpMs: Int32Array;
  private readonly diagonalCatchUpMs: Int32Array;
  /** The best time to each node out of a turn. */
  private readonly exitMs: Int32Array;
  /** The best time to each node along a line. */
  private readonly passMs: Int32Array;
  private readonly previousNodes: Int32Array;
  /** How each node is reached from its previous one: the line's steps, and below them the turn. */
  private readonly legs: Int16Array;
  private bestMs = UNREACHED;
  private lastNode = 0;
  private lastSteps = 0;

  constructor(map: WallMap, course: Course, times: MotionTimes) {
    const nodeCount = 16 * map.cellCount;
    const smoothTurns = TURN_KINDS.filter(
      (kind) => kind in times.turnMs && TURN_SHAPES[kind].steps.length > 0,
    );
    this.route = new Route(map);
    this.map = map;
    this.start = course.start;
    this.goal = new CellSet(map, course.goal);
    this.times = times;
    this.pruned = new WallMap(map.width, map.height, PRESENT);
    this.flood = new Flood(this.pruned);
    this.heap = new MinHeap(nodeCount);
    this.turnMs = new Int32Array(2 * TURNS.length).map(
      (_, turn) => times.turnMs[TURNS[turn >> 1]] ?? UNREACHED,
    );
    this.hasBends = smoothTurns.some((kind) => kind !== 'curve90');
    this.hasCurves = smoothTurns.includes('curve90');
    this.halfMoveMs = leastMsPerHalfMove(times);
    this.straightCatchUpMs = catchUpTimes(times.straightMs[0], times.straightMs[1]);
    this.diagonalCatchUpMs = catchUpTimes(times.diagonalMs, times.diagonalMs);
    this.exitMs = new Int32Array(nodeCount);
    this.passMs = new Int32Array(nodeCount);
    this.previousNodes = new Int32Array(nodeCount);
    this.legs = new Int16Array(nodeCount);
  }

  /** Fills `route` and returns its time, or `UNREACHED`. */
  plan(assumption: Assumption): number {
    const startCell = this.map.cellAt(this.start.x, this.start.y);
    copyWithoutDeadEnds(this.map, assumption, this.pruned, startCell, this.goal);
    this.flood.fill(this.goal, UNKNOWN_IS_OPEN);
    this.route.clear();
    if (this.flood.distances[startCell] === UNREACHED) return UNREACHED;
    this.route.beginAt(this.start);
    if (this.goal.has(startCell)) return 0;

    this.exitMs.fill(UNREACHED);
    this.passMs.fill(UNREACHED);
    this.heap.clear();
    this.bestMs = UNREACHED;
    for (let turn = 0; turn < 4; turn++) {
      const spinMs = turn === 2 ? this.times.turnMs.spin180 : this.times.turnMs.spin90;
      this.reach(
        (startCell << 4) | ((this.start.heading + turn) & 3),
        turn === 0 ? 0 : spinMs,
        FROM_STANDSTILL,
        turn,
      );
    }
    while (this.heap.size > 0 && this.heap.cheapestCost < this.bestMs) {
      const node = this.heap.takeCheapest();
      if ((node & ON_DIAGONAL) === 0) this.runStraight(node);
      else this.runDiagonal(node);
    }
    if (this.bestMs === UNREACHED) this.route.clear();
    else this.writeRoute();
    return this.bestMs;
  }

  private runStraight(from: number): void {
    const open = this.pruned.openings;
    const fromRest = this.previousNodes[from] === FROM_STANDSTILL;
    const rollingMs = this.times.straightMs[fromRest ? 1 : 0];
    const heading = from & 3;
    const stride = this.map.offsets[heading];
    const beginMs = this.exitMs[from];
    let cell = from >> 4;
    let steps = 0;
    if ((from & AT_EDGE) !== 0) this.turnSquare(from, steps++, cell, beginMs + rollingMs[0], CURVE);
    for (; ; steps += 2) {
      if (this.flood.distances[cell] === 0)
        this.finishAt(from, steps, this.times.straightMs[fromRest ? 2 : 1]);
      const node = (cell << 4) | heading;
      const ms = beginMs + rollingMs[steps];
      const behindMs = ms - this.passMs[node];
      // A run from rest is on another speed curve, so it cannot be compared with the others.
      if (!fromRest && behindMs >= this.straightCatchUpMs[steps]) return;
      if (!fromRest && behindMs < 0) this.passMs[node] = ms;
      if (!this.hasBends && !this.hasCurves) this.turnSquare(from, steps, cell, ms, SPIN);
      // The boundary ends every line.
      if (((open[cell] >> heading) & 1) === 0) return;
      cell += stride;
      if (this.hasCurves) this.turnSquare(from, steps + 1, cell, beginMs + rollingMs[steps + 1], CURVE);
      if (!this.hasBends || behindMs >= 0) continue;
      const leg = (steps << TURN_BITS) | OFF_STRAIGHT;
      if (((open[cell] >> ((heading + 3) & 3)) & 1) === 1) this.bend(from, leg, cell, heading, ms);
      if (((open[cell] >> ((heading + 1) & 3)) & 1) === 1) this.bend(from, leg + 1, cell, heading, ms);
    }
  }

  private runDiagonal(from: number): void {
    const beginMs = this.exitMs[from];
    for (let node = from, steps = 0; node !== UNREACHED; steps++) {
      const ms = beginMs + this.times.diagonalMs[steps];
      const behindMs = ms - this.passMs[node];
      if (behindMs >= this.diagonalCatchUpMs[steps]) return;
      if (behindMs < 0) this.passMs[node] = ms;
      const toRight = (node >> 2) & 1;
      node = this.bend(from, (steps << TURN_BITS) | OFF_DIAGONAL | toRight, node >> 4, node & 3, ms);
    }
  }

  /** A curve through `cell` or a spin in it, to each open side. */
  private turnSquare(from: number, steps: number, cell: number, ms: number, turn: number): void {
    for (let toRight = 0; toRight < 2; toRight++) {
      const heading = (from + 3 + 2 * toRight) & 3;
      if (((this.pruned.openings[cell] >> heading) & 1) === 0) continue;
      const exit =
        turn === SPIN ? (cell << 4) | AT_CENTRE : ((cell + this.map.offsets[heading]) << 4) | AT_EDGE;
      this.reach(exit | heading, ms + this.turnMs[turn], from, (steps << TURN_BITS) | turn | toRight);
    }
  }

  /**
   * The mouse enters `cell` by `heading` and leaves by the side in `leg`. What the cell after that offers decides
   * which turns this can be. Returns the node at which a diagonal goes on, or `UNREACHED`.
   */
  private bend(from: number, leg: number, cell: number, heading: number, ms: number): number {
    const open = this.pruned.openings;
    const distances = this.flood.distances;
    const turn = leg & ((1 << TURN_BITS) - 1);
    const sideways = (heading + 3 + 2 * (leg & 1)) & 3;
    const back = heading ^ 2;
    const zigzag = ON_DIAGONAL | (SIDE_BIT * (~leg & 1));
    const second = cell + this.map.offsets[sideways];
    const exits = open[second];
    if (((exits >> sideways) & 1) === 1 || distances[second] === 0) {
      this.reach((second << 4) | sideways, ms + this.turnMs[turn], from, leg);
    }
    if (((exits >> back) & 1) === 1) {
      const third = second + this.map.offsets[back];
      if (((open[third] >> back) & 1) === 1 || distances[third] === 0) {
        this.reach((third << 4) | back, ms + this.turnMs[turn + 4], from, leg + 4);
      }
      if (((open[third] >> sideways) & 1) === 1) {
        this.reach((third << 4) | zigzag | back, ms + this.turnMs[turn + 6], from, leg + 6);
      }
    }
    if (((exits >> heading) & 1) === 0) return UNREACHED;
    const onward = (second << 4) | zigzag | sideways;
    if (turn < OFF_DIAGONAL) this.reach(onward, ms + this.turnMs[turn + 2], from, leg + 2);
    return onward;
  }

  private reach(node: number, ms: number, from: number, leg: number): void {
    if (ms >= this.exitMs[node]) return;
    this.exitMs[node] = ms;
    this.previousNodes[node] = from;
    this.legs[node] = leg;
    const halfMoves = 2 * this.flood.distances[node >> 4] + ((node & (AT_EDGE | ON_DIAGONAL)) === 0 ? 0 : 1);
    this.heap.offer(node, ms + halfMoves * this.halfMoveMs);
  }

  private finishAt(from: number, steps: number, brakingMs: Int32Array): void {
    if (this.exitMs[from] + brakingMs[steps] >= this.bestMs) return;
    this.bestMs = this.exitMs[from] + brakingMs[steps];
    this.lastNode = from;
    this.lastSteps = steps;
  }

  private writeRoute(): void {
    // `passMs` has done its work, so it can hold the way forward from each node of the route.
    const nextNodes = this.passMs;
    let node = this.lastNode;
    for (; this.previousNodes[node] !== FROM_STANDSTILL; node = this.previousNodes[node]) {
      nextNodes[this.previousNodes[node]] = node;
    }
    const firstTurn = this.legs[node];
    if (firstTurn !== 0) this.route.addTurn(firstTurn === 2 ? 'spin180' : 'spin90', firstTurn !== 3);
    for (; node !== this.lastNode; node = nextNodes[node]) {
      const leg = this.legs[nextNodes[node]];
      this.route.addLine(leg >> TURN_BITS);
      this.route.addTurn(TURNS[(leg & ((1 << TURN_BITS) - 1)) >> 1], (leg & 1) === 1);
    }
    this.route.addLine(this.lastSteps);
  }
}
