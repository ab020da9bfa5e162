import type { Course } from '../course.ts';
import { UNREACHED } from '../flood.ts';
import { diagonalTurnSide, STEP_X, STEP_Y, TURN_SHAPES } from '../lattice.ts';
import type { MotionTimes } from '../motion-times.ts';
import type { Assumption, WallMap } from '../wall-map.ts';
import { NodeHeap } from './node-heap.ts';
import { Route } from './route.ts';
import {
  AT_CENTRE,
  FIRST_CHECK,
  groupOf,
  NODE_SHIFT,
  ROW_LENGTH,
  TURN_COST,
  TurnTable,
} from './turn-table.ts';

// A lattice point's state.
const OPEN = 1;
const GOAL_CENTRE = 2;

/** Rows of closed points south and north of the maze, so that a turn can be checked without minding the edge. */
const MARGIN_ROWS = 2;
const FROM_STANDSTILL = -1;

/**
 * Finds the speed run of least time, by Dijkstra's algorithm. A node is `8 * point + direction` on the half-cell
 * lattice. Only the ends of turns are queued: from each, the planner runs down the straight and tries every turn off it.
 */
export class RunPlanner {
  readonly route: Route;
  private readonly map: WallMap;
  private readonly times: MotionTimes;
  private readonly turns: TurnTable;
  private readonly latticeWidth: number;
  private readonly startNode: number;
  private readonly points: Uint8Array;
  private readonly heap: NodeHeap;
  /** The best time to each node out of a turn. */
  private readonly exitMs: Int32Array;
  /** The best time to each node in any way. */
  private readonly passMs: Int32Array;
  private readonly previousNodes: Int32Array;
  private readonly previousTurnRows: Int16Array;
  private readonly straightCatchUpMs: Int32Array;
  private readonly diagonalCatchUpMs: Int32Array;
  private bestMs = UNREACHED;
  private lastNode = 0;
  private lastSteps = 0;

  constructor(map: WallMap, course: Course, times: MotionTimes) {
    this.map = map;
    this.times = times;
    this.route = new Route(map.cellCount);
    this.latticeWidth = 2 * map.width + 1;
    this.turns = new TurnTable(this.latticeWidth, times.turnMs);
    this.points = new Uint8Array(this.latticeWidth * (2 * map.height + 1 + 2 * MARGIN_ROWS));
    for (let cell = 0; cell < map.cellCount; cell++)
      this.points[this.centreOf(map.xOf(cell), map.yOf(cell))] = OPEN;
    for (const [x, y] of course.goal) this.points[this.centreOf(x, y)] = OPEN | GOAL_CENTRE;
    this.startNode = 8 * this.centreOf(course.start.x, course.start.y) + 2 * course.start.heading;
    const nodeCount = 8 * this.points.length;
    this.heap = new NodeHeap(nodeCount);
    this.exitMs = new Int32Array(nodeCount);
    this.passMs = new Int32Array(nodeCount);
    this.previousNodes = new Int32Array(nodeCount);
    this.previousTurnRows = new Int16Array(nodeCount);
    this.straightCatchUpMs = catchUpTimes(times.straightMs[0], times.straightMs[1]);
    this.diagonalCatchUpMs = catchUpTimes(times.diagonalMs, times.diagonalMs);
  }

  /** Fills `route` and returns its time, or `UNREACHED`. */
  plan(assumption: Assumption): number {
    this.copyWalls(assumption);
    this.exitMs.fill(UNREACHED);
    this.passMs.fill(UNREACHED);
    this.heap.clear();
    this.route.clear();
    this.bestMs = UNREACHED;
    this.offerStart(0, 0);
    this.offerStart(2, this.times.turnMs.spin90);
    this.offerStart(6, this.times.turnMs.spin90);
    this.offerStart(4, this.times.turnMs.spin180);
    if ((this.points[this.startNode >> 3] & GOAL_CENTRE) !== 0) {
      this.route.addCell(this.cellAround(this.startNode >> 3));
      return 0;
    }
    while (this.heap.size > 0) {
      const node = this.heap.takeCheapest();
      if (this.exitMs[node] >= this.bestMs) break;
      if ((node & 1) === 0) this.runStraight(node);
      else this.runDiagonal(node);
    }
    if (this.bestMs !== UNREACHED) this.writeRoute();
    return this.bestMs;
  }

  private centreOf(x: number, y: number): number {
    return (2 * y + 1 + MARGIN_ROWS) * this.latticeWidth + 2 * x + 1;
  }

  private copyWalls(assumption: Assumption): void {
    const openings = this.map.openings;
    const points = this.points;
    const north = this.latticeWidth;
    for (let y = 0, cell = 0; y < this.map.height; y++) {
      const rowEnd = cell + this.map.width;
      for (let centre = this.centreOf(0, y); cell < rowEnd; cell++, centre += 2) {
        const open = openings[cell] >> assumption;
        points[centre + north] = open & 1;
        points[centre + 1] = (open >> 1) & 1;
      }
    }
  }

  private offerStart(eighths: number, spinMs: number): void {
    const node = (this.startNode & ~7) | ((this.startNode + eighths) & 7);
    this.exitMs[node] = spinMs;
    this.previousNodes[node] = FROM_STANDSTILL;
    this.heap.offer(node, spinMs);
  }

  private runStraight(from: number): void {
    const fromRest = this.previousNodes[from] === FROM_STANDSTILL;
    const rollingMs = this.times.straightMs[fromRest ? 1 : 0];
    const brakingMs = this.times.straightMs[fromRest ? 2 : 1];
    const direction = from & 7;
    const stride = this.turns.stepOffsets[direction];
    const beginMs = this.exitMs[from];
    // The lattice is an odd number of points wide, so centres are the even points and edges the odd ones.
    for (let point = from >> 3, steps = 0; this.points[point] !== 0; point += stride, steps++) {
      if (this.points[point] !== OPEN && beginMs + brakingMs[steps] < this.bestMs) {
        this.bestMs = beginMs + brakingMs[steps];
        this.lastNode = from;
        this.lastSteps = steps;
      }
      const node = 8 * point + direction;
      const ms = beginMs + rollingMs[steps];
      const behindMs = ms - this.passMs[node];
      if (behindMs >= 0) {
        if (behindMs >= this.straightCatchUpMs[steps] && !fromRest) return;
        continue;
      }
      // A run from rest is on another speed curve, so `straightCatchUpMs` does not hold against it.
      if (!fromRest) this.passMs[node] = ms;
      const group = groupOf(direction, point & 1);
      if (this.points[point + this.turns.gates[group]] !== 0) this.tryTurns(group, from, node, ms);
      if (this.points[point + this.turns.gates[group + 1]] !== 0) this.tryTurns(group + 1, from, node, ms);
    }
  }

  private runDiagonal(from: number): void {
    const direction = from & 7;
    const stride = this.turns.stepOffsets[direction];
    const beginMs = this.exitMs[from];
    const left = groupOf(direction, AT_CENTRE);
    let toRight = (diagonalTurnSide((from >> 3) % this.latticeWidth, direction) + 1) >> 1;
    for (
      let point = from >> 3, steps = 0;
      this.points[point + stride] !== 0;
      point += stride, steps++, toRight ^= 1
    ) {
      const node = 8 * point + direction;
      const ms = beginMs + this.times.diagonalMs[steps];
      const behindMs = ms - this.passMs[node];
      if (behindMs >= this.diagonalCatchUpMs[steps]) return;
      if (behindMs >= 0) continue;
      this.passMs[node] = ms;
      this.tryTurns(left + toRight, from, node, ms);
    }
  }

  private tryTurns(group: number, from: number, node: number, ms: number): void {
    const points = this.points;
    const rows = this.turns.rows;
    const point = node >> 3;
    const end = this.turns.groupStarts[group + 1];
    for (let row = this.turns.groupStarts[group]; row < end; row += ROW_LENGTH) {
      const check = row + FIRST_CHECK;
      const open =
        points[point + rows[check]] &
        points[point + rows[check + 1]] &
        points[point + rows[check + 2]] &
        points[point + rows[check + 3]];
      if (open === 0) continue;
      const exit = node + rows[row + NODE_SHIFT];
      const exitMs = ms + rows[row + TURN_COST];
      if (exitMs >= this.exitMs[exit]) continue;
      this.exitMs[exit] = exitMs;
      this.previousNodes[exit] = from;
      this.previousTurnRows[exit] = row;
      this.heap.offer(exit, exitMs);
    }
  }

  private writeRoute(): void {
    // `passMs` has done its work, so it can hold the way forward from each node of the route.
    const nextNodes = this.passMs;
    let node = this.lastNode;
    for (; this.previousNodes[node] !== FROM_STANDSTILL; node = this.previousNodes[node]) {
      nextNodes[this.previousNodes[node]] = node;
    }
    const spinEighths = (node - this.startNode) & 7;
    if (spinEighths !== 0)
      this.route.addMotion(spinEighths === 4 ? 'spin180' : 'spin90', spinEighths === 6 ? -1 : 1);
    this.route.addCell(this.cellAround(node >> 3));
    for (; node !== this.lastNode; node = nextNodes[node]) {
      const row = this.previousTurnRows[nextNodes[node]];
      const turnNode = nextNodes[node] - this.turns.rows[row + NODE_SHIFT];
      const stride = this.turns.stepOffsets[node & 7];
      this.writeLine(node, Math.abs((turnNode - node) >> 3) / Math.abs(stride));
      const choice = this.turns.choices[row / ROW_LENGTH];
      const steps = TURN_SHAPES[choice.kind].steps;
      this.route.addMotion(choice.kind, choice.side);
      for (let index = 0, point = turnNode >> 3; index < steps.length; index++) {
        point = this.writeStep(
          point,
          (choice.side === 1 ? turnNode + steps[index] : turnNode - steps[index]) & 7,
        );
      }
    }
    this.writeLine(node, this.lastSteps);
  }

  private writeLine(from: number, steps: number): void {
    if (steps > 0) this.route.addMotion((from & 1) === 0 ? 'straight' : 'diagonal', steps);
    for (let step = 0, point = from >> 3; step < steps; step++) point = this.writeStep(point, from & 7);
  }

  /** Takes one lattice step and, if it ends on an edge, adds the cell beyond. */
  private writeStep(from: number, direction: number): number {
    const point = from + this.turns.stepOffsets[direction];
    if ((point & 1) === 0) return point;
    const crossesEastOrWest = ((point % this.latticeWidth) & 1) === 0;
    const onward = crossesEastOrWest ? STEP_X[direction] : STEP_Y[direction] * this.latticeWidth;
    this.route.addCell(this.cellAround(point + onward));
    return point;
  }

  private cellAround(centre: number): number {
    const latticeX = centre % this.latticeWidth;
    return this.map.cellAt(latticeX >> 1, ((centre - latticeX) / this.latticeWidth - MARGIN_ROWS) >> 1);
  }
}

/**
 * By the steps that a straight has run: the most that it can still gain on any other along the same line, thanks to
 * its speed. Once it is that far behind, following it further is wasted.
 */
function catchUpTimes(rollingMs: Int32Array, brakingMs: Int32Array): Int32Array {
  const catchUpMs = new Int32Array(rollingMs.length);
  for (const endingMs of [rollingMs, brakingMs]) {
    for (let more = 0; more < rollingMs.length; more++) {
      const runs = rollingMs.length - more;
      let slowestMs = 0;
      for (let run = 0; run < runs; run++)
        slowestMs = Math.max(slowestMs, endingMs[run + more] - rollingMs[run]);
      for (let run = 0; run < runs; run++) {
        catchUpMs[run] = Math.max(catchUpMs[run], slowestMs - (endingMs[run + more] - rollingMs[run]));
      }
    }
  }
  return catchUpMs;
}
