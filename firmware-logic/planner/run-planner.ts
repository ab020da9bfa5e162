import { type Integers, integersUpTo } from '../integers.ts';
import { CellSet } from '../maze/cell-set.ts';
import { AHEAD, BACK, type Heading, LEFT, turnBetween } from '../maze/compass.ts';
import type { Course, Pose } from '../maze/course.ts';
import { type Assumption, PRESENT, UNKNOWN_IS_OPEN, WallMap } from '../maze/wall-map.ts';
import type { MotionTimes } from '../motion-times.ts';
import { Flood, UNREACHED } from '../search/flood.ts';
import { Frontier } from '../search/frontier.ts';
import { floodQueue } from '../search/tuned-flood.ts';
import { catchUpTimes, leastMsPerHalfMove, mostRiseMs } from './bounds.ts';
import { copyWithoutDeadEnds } from './dead-ends.ts';
import {
  AT_CENTRE,
  AT_EDGE,
  BENDS_TO_CENTRE,
  BENDS_TO_DIAGONAL,
  DIAGONAL_LEFT,
  DIAGONAL_RIGHT,
  DOUBLING_BACK,
  OFF_DIAGONAL,
  RunGraph,
  SHAPE_MASK,
  STEPS_SHIFT,
  sidewaysOf,
  TO_RIGHT,
} from './graph.ts';
import type { TurnKind } from './lattice.ts';
import { maxRouteCells, Route } from './route.ts';

/** The largest maze in a contest. Up to this size a mouse's planner saves memory, and beyond it time. */
const CHIP_CELLS = 32 * 32;
const SHORT_NEVER_MS = 0xffff;

/** The arrays of a planner's flood, and the one in which its route lists the cells. */
export interface PlannerMemory<Cells extends Integers = Integers> {
  readonly distances: Int32Array;
  readonly queue: Integers;
  readonly routeCells: Cells;
}

/**
 * Finds the speed run of least time.
 *
 * A node of its graph is a place where a turn can end: a cell, the heading by which the mouse entered it, and whether
 * it is in the centre, on a diagonal or at the edge. A leg from one node to another is a line, which is a straight or
 * a diagonal of any length, and then one turn. Every turn is taken at the same speed, so a leg's time depends on
 * nothing before it, and a line is timed as a whole, with its speeding up and braking.
 *
 * The search is A*, with a flood as its estimate. The legs are not stored: from each node that it expands, the planner
 * runs down the line and tries every turn off it.
 */
export class RunPlanner<Cells extends Integers = Int32Array> {
  readonly route: Route<Cells>;
  readonly memory: PlannerMemory<Cells>;
  /** It is idle between plans, so other searches may borrow it. */
  readonly frontier: Frontier;
  private readonly start: Pose;
  private readonly goal: CellSet;
  private readonly times: MotionTimes;
  private readonly graph: RunGraph;
  private readonly pruned: WallMap;
  private readonly flood: Flood;
  /** By a bend's shape, with `UNREACHED` for those that the mouse cannot make. */
  private readonly toCentreMs: Int32Array;
  private readonly toDiagonalMs: Int32Array;
  /** The mouse's `curve90`, or its `spin90` if it has no smooth turn. */
  private readonly squareTurnMs: number;
  private readonly halfMoveMs: number;
  private readonly straightCatchUpMs: Int32Array;
  private readonly diagonalCatchUpMs: Int32Array;
  /**
   * The earliest time at which a line has passed each centre and, after those, every second step of a diagonal. It
   * only serves to cut hopeless lines short, so a time too late for its elements is simply not noted.
   */
  private readonly passMs: Integers;
  private readonly neverMs: number;
  /** The last leg of the best way to each node. */
  private readonly legs: Integers;
  private bestMs = UNREACHED;
  private lastNode = 0;
  private lastSteps = 0;

  /** A planner that is lent memory is part of a mouse, and keeps its other arrays small as well. */
  constructor(course: Course, times: MotionTimes, lent?: PlannerMemory<Cells>) {
    const map = new WallMap(course.width, course.height, PRESENT);
    const graph = new RunGraph(map, times);
    const isSmall = lent !== undefined && map.cellCount <= CHIP_CELLS;
    const byShape = (kinds: readonly TurnKind[]): Int32Array =>
      new Int32Array(SHAPE_MASK + 1).map((_, shape) => times.turnMs[kinds[shape >> 1]] ?? UNREACHED);
    this.memory = lent ?? {
      distances: new Int32Array(map.cellCount),
      queue: floodQueue(map),
      routeCells: new Int32Array(maxRouteCells(map)) as Cells,
    };
    this.route = new Route(map, this.memory.routeCells);
    this.start = course.start;
    this.goal = new CellSet(map, course.goal);
    this.times = times;
    this.graph = graph;
    this.pruned = map;
    this.flood = new Flood(map, this.memory.distances, this.memory.queue);
    this.toCentreMs = byShape(BENDS_TO_CENTRE);
    this.toDiagonalMs = byShape(BENDS_TO_DIAGONAL);
    this.squareTurnMs = times.turnMs.curve90 ?? times.turnMs.spin90;
    this.halfMoveMs = leastMsPerHalfMove(times);
    this.straightCatchUpMs = catchUpTimes(times.straightMs[0], times.straightMs[1]);
    this.diagonalCatchUpMs = catchUpTimes(times.diagonalMs, times.diagonalMs);
    const capacity = isSmall ? Math.max(map.cellCount, 4) : graph.nodeCount;
    this.frontier = new Frontier(graph.nodeCount, capacity, mostRiseMs(times));
    this.neverMs = isSmall ? SHORT_NEVER_MS : UNREACHED;
    this.passMs = integersUpTo(this.neverMs, graph.firstNodes[DIAGONAL_RIGHT]);
    this.legs = integersUpTo(graph.fromRest, graph.nodeCount);
  }

  /** Fills the route and returns its time, or `UNREACHED`. */
  plan(map: WallMap, assumption: Assumption): number {
    const graph = this.graph;
    const frontier = this.frontier;
    const startCell = map.cellAt(this.start.x, this.start.y);
    copyWithoutDeadEnds(map, assumption, this.pruned, startCell, this.goal);
    this.flood.fill(this.goal, UNKNOWN_IS_OPEN);
    this.route.clear();
    if (this.flood.distances[startCell] === UNREACHED) return UNREACHED;
    this.route.beginAt(this.start);
    if (this.goal.has(startCell)) return 0;

    this.passMs.fill(this.neverMs);
    this.bestMs = UNREACHED;
    frontier.begin(graph.nodeCount, this.estimateMs(AT_CENTRE, startCell));
    for (let turn = AHEAD; turn <= LEFT; turn++) {
      const spinMs = turn === BACK ? this.times.turnMs.spin180 : this.times.turnMs.spin90;
      const heading = (this.start.heading + turn) & 3;
      this.reach(AT_CENTRE, startCell, heading, turn === AHEAD ? 0 : spinMs, graph.fromRest);
    }
    for (let cost = frontier.cheapestCost(); cost < this.bestMs; cost = frontier.cheapestCost()) {
      const node = frontier.take();
      const stance = graph.stanceOf(node);
      const cell = (node - graph.firstNodes[stance]) >> 2;
      const ms = cost - this.estimateMs(stance, cell);
      if (stance === AT_CENTRE || stance === AT_EDGE) this.runStraight(node, stance, cell, ms);
      else this.runDiagonal(cell, node & 3, stance - DIAGONAL_LEFT, ms);
    }
    if (this.bestMs === UNREACHED) this.route.clear();
    else this.writeRoute();
    return this.bestMs;
  }

  private runStraight(from: number, stance: number, firstCell: number, beginMs: number): void {
    const open = this.pruned.openings;
    const hasBends = this.graph.hasBends;
    const hasCurves = this.graph.hasCurves;
    const fromRest = this.legs[from] === this.graph.fromRest;
    const rollingMs = this.times.straightMs[fromRest ? 1 : 0];
    const brakingMs = this.times.straightMs[fromRest ? 2 : 1];
    const heading = from & 3;
    const stride = this.pruned.offsets[heading];
    let cell = firstCell;
    let steps = 0;
    if (stance === AT_EDGE) this.turnSquare(AT_EDGE, cell, heading, steps++, beginMs + rollingMs[0]);
    // The boundary ends every line.
    for (; ; steps += 2) {
      if (this.flood.distances[cell] === 0) this.finish(from, steps, beginMs + brakingMs[steps]);
      const ms = beginMs + rollingMs[steps];
      // A run from rest is on another speed curve, so it cannot be compared with the others.
      const behindMs = fromRest ? -1 : this.pass(4 * cell + heading, ms);
      if (behindMs >= this.straightCatchUpMs[steps]) return;
      if (!hasBends && !hasCurves) this.turnSquare(AT_CENTRE, cell, heading, steps, ms);
      if (((open[cell] >> heading) & 1) === 0) return;
      cell += stride;
      if (hasCurves) this.turnSquare(AT_EDGE, cell, heading, steps + 1, beginMs + rollingMs[steps + 1]);
      if (!hasBends || behindMs >= 0) continue;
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
        (heading & 1) === 0 ? this.pass(this.graph.nodeAt(DIAGONAL_LEFT, cell, heading | side), ms) : -1;
      if (behindMs >= this.diagonalCatchUpMs[steps]) return;
      if (!this.bend(cell, heading, (steps << STEPS_SHIFT) | OFF_DIAGONAL | side, ms)) return;
      heading = sidewaysOf(heading, side);
      cell += this.pruned.offsets[heading];
    }
  }

  /** Notes that a line passes a place, and returns how far it is behind the earliest one, or -1 if it leads. */
  private pass(place: number, ms: number): number {
    const earliestMs = this.passMs[place];
    if (ms < earliestMs) this.passMs[place] = ms;
    return ms < earliestMs || earliestMs === this.neverMs ? -1 : ms - earliestMs;
  }

  /** To each open side of a cell: a curve that ends at the next edge, or a spin that stays in the centre. */
  private turnSquare(ending: number, cell: number, heading: number, steps: number, ms: number): void {
    for (let side = 0; side <= TO_RIGHT; side++) {
      const exit = sidewaysOf(heading, side);
      if (((this.pruned.openings[cell] >> exit) & 1) === 0) continue;
      const lastCell = ending === AT_EDGE ? cell + this.pruned.offsets[exit] : cell;
      this.reach(ending, lastCell, exit, ms + this.squareTurnMs, (steps << STEPS_SHIFT) | side);
    }
  }

  /**
   * The mouse enters `cell` by `heading` and leaves by the side in `leg`. The exits of the cells after that decide
   * which bends this can be. Returns whether a diagonal can go on.
   */
  private bend(cell: number, heading: number, leg: number, ms: number): boolean {
    const open = this.pruned.openings;
    const distances = this.flood.distances;
    const shape = leg & SHAPE_MASK;
    const sideways = sidewaysOf(heading, leg);
    const back = heading ^ 2;
    // A diagonal leaves its cells by the left and the right in turn.
    const diagonal = DIAGONAL_RIGHT - (leg & TO_RIGHT);
    const second = cell + this.pruned.offsets[sideways];
    const exits = open[second];
    if (((exits >> sideways) & 1) === 1 || distances[second] === 0) {
      this.reach(AT_CENTRE, second, sideways, ms + this.toCentreMs[shape], leg);
    }
    if (((exits >> back) & 1) === 1) {
      const third = second + this.pruned.offsets[back];
      if (((open[third] >> back) & 1) === 1 || distances[third] === 0) {
        this.reach(AT_CENTRE, third, back, ms + this.toCentreMs[shape | DOUBLING_BACK], leg | DOUBLING_BACK);
      }
      if (((open[third] >> sideways) & 1) === 1) {
        this.reach(diagonal, third, back, ms + this.toDiagonalMs[shape | DOUBLING_BACK], leg | DOUBLING_BACK);
      }
    }
    if (((exits >> heading) & 1) === 0) return false;
    if ((leg & OFF_DIAGONAL) === 0)
      this.reach(diagonal, second, sideways, ms + this.toDiagonalMs[shape], leg);
    return true;
  }

  private reach(stance: number, cell: number, heading: number, ms: number, leg: number): void {
    if (ms >= UNREACHED) return;
    const node = this.graph.nodeAt(stance, cell, heading);
    if (this.frontier.reach(node, ms + this.estimateMs(stance, cell))) this.legs[node] = leg;
  }

  /** A time to the goal that no route can beat. */
  private estimateMs(stance: number, cell: number): number {
    return (2 * this.flood.distances[cell] + (stance === AT_CENTRE ? 0 : 1)) * this.halfMoveMs;
  }

  private finish(from: number, steps: number, ms: number): void {
    if (ms >= this.bestMs) return;
    this.bestMs = ms;
    this.lastNode = from;
    this.lastSteps = steps;
  }

  private writeRoute(): void {
    const graph = this.graph;
    // The nodes come to light from the goal backwards. `passMs` has done its work, so it can hold them meanwhile.
    const nodes = this.passMs;
    let count = 0;
    let node = this.lastNode;
    for (; this.legs[node] !== graph.fromRest; node = graph.nodeBefore(node, this.legs[node]))
      nodes[count++] = node;
    const spin = turnBetween(this.start.heading, (node & 3) as Heading);
    if (spin !== AHEAD) this.route.addTurn(spin === BACK ? 'spin180' : 'spin90', spin !== LEFT);
    while (count > 0) {
      node = nodes[--count];
      const leg = this.legs[node];
      this.route.addLine(leg >> STEPS_SHIFT);
      this.route.addTurn(graph.turnInto(node, leg), (leg & TO_RIGHT) !== 0);
    }
    this.route.addLine(this.lastSteps);
  }
}
