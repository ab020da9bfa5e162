import { CellSet } from '../../../firmware-logic/maze/cell-set.ts';
import { quarterTurnsIn, type Turn } from '../../../firmware-logic/maze/compass.ts';
import type { Course, Point } from '../../../firmware-logic/maze/course.ts';
import {
  ABSENT,
  PRESENT,
  UNKNOWN_IS_OPEN,
  UNKNOWN_IS_WALL,
  WallMap,
} from '../../../firmware-logic/maze/wall-map.ts';
import type { SpeedRun } from '../../../firmware-logic/planner/speed-run.ts';
import { UNREACHED } from '../../../firmware-logic/search/flood.ts';
import { motionsOf, routeCells } from '../../../hal/motion.ts';
import type { RunResult } from '../../record/run-events.ts';

interface Visit {
  readonly cell: number;
  /** Quarter turns so far. */
  readonly turns: number;
  readonly clockMs: number;
}

/** Every cell that a program entered. It does not say where its search ends and its speed run begins, so this tells. */
export class Trail {
  reachedGoal: boolean;
  private readonly course: Course;
  private readonly speedRun: SpeedRun;
  private readonly goal: CellSet;
  private readonly visits: Visit[];
  private readonly cellsVisited: Set<number>;
  /** Open where the mouse has driven since it was last at the start. */
  private readonly run: WallMap;
  private readonly bestRun: WallMap;
  private isRunning = true;
  private bestCost = UNREACHED;
  private movesAtLastNewCell = 0;
  private movesAtBestRun = 0;

  constructor(course: Course, speedRun: SpeedRun) {
    this.course = course;
    this.speedRun = speedRun;
    this.run = new WallMap(course.width, course.height, PRESENT);
    this.bestRun = new WallMap(course.width, course.height, PRESENT);
    this.goal = new CellSet(this.run, course.goal);
    const cell = this.run.cellAt(course.start.x, course.start.y);
    this.visits = [{ cell, turns: 0, clockMs: 0 }];
    this.cellsVisited = new Set([cell]);
    this.reachedGoal = this.goal.has(cell);
  }

  get moves(): number {
    return this.visits.length - 1;
  }

  /** Whether the mouse is in the start cell or the goal. */
  get isAtAnEnd(): boolean {
    const { cell } = this.visits[this.moves];
    return cell === this.visits[0].cell || this.goal.has(cell);
  }

  /** The moves since the mouse last entered a new cell or bettered its best run. */
  get idleMoves(): number {
    return this.moves - Math.max(this.movesAtLastNewCell, this.movesAtBestRun);
  }

  entered(cell: number, turn: Turn, clockMs: number): void {
    const last = this.visits[this.moves];
    this.visits.push({ cell, turns: last.turns + quarterTurnsIn(turn), clockMs });
    if (!this.cellsVisited.has(cell)) this.movesAtLastNewCell = this.moves;
    this.cellsVisited.add(cell);
    if (last.cell === this.visits[0].cell) {
      this.run.fill(PRESENT);
      this.isRunning = true;
    }
    this.run.setWall(last.cell, this.run.headingTo(last.cell, cell), ABSENT);
    if (!this.isRunning || !this.goal.has(cell)) return;
    this.isRunning = false;
    this.reachedGoal = true;
    const cost = this.speedRun.cost(this.run, UNKNOWN_IS_WALL);
    if (cost >= this.bestCost) return;
    this.bestCost = cost;
    this.bestRun.openings.set(this.run.openings);
    this.movesAtBestRun = this.moves;
  }

  /**
   * The search lasts until the mouse is back at the start after its last new cell. The route is its best run, without
   * any dead ends, as the planner would drive it. `seen` is the walls that the mouse had the chance to learn.
   */
  figures(seen: WallMap): Pick<RunResult, 'search' | 'route'> {
    const { visits, speedRun } = this;
    const home = visits.findIndex(
      ({ cell }, moves) => cell === visits[0].cell && moves > this.movesAtLastNewCell,
    );
    const moves = this.reachedGoal && home > 0 ? home : this.moves;
    const path = visits.slice(0, moves + 1).map(({ cell }): Point => [seen.xOf(cell), seen.yOf(cell)]);
    const { turns, clockMs } = visits[moves];
    const proven = this.reachedGoal && this.bestCost === speedRun.cost(seen, UNKNOWN_IS_OPEN);
    const search = { path, moves, turns, seconds: Math.round(clockMs) / 1000, proven };
    if (!this.reachedGoal) return { search, route: { cells: [], motions: [], seconds: null } };
    const seconds = speedRun.plan(this.bestRun, UNKNOWN_IS_WALL) / 1000;
    const motions = motionsOf(speedRun.route);
    return { search, route: { cells: routeCells(this.course.start, motions), motions, seconds } };
  }
}
