import { CellSet } from '../../firmware-logic/maze/cell-set.ts';
import { LEFT, RIGHT } from '../../firmware-logic/maze/compass.ts';
import { ABSENT, PRESENT, UNKNOWN_IS_WALL, WallMap } from '../../firmware-logic/maze/wall-map.ts';
import type { MotionTimes } from '../../firmware-logic/motion-times.ts';
import { RunPlanner } from '../../firmware-logic/planner/run-planner.ts';
import { Flood, UNREACHED } from '../../firmware-logic/search/flood.ts';
import { shapeOf } from '../checks/figures.ts';
import { CLASSIC_SIDE } from '../checks/rules.ts';
import { floodFillMoves, wallFollowerArrives } from '../checks/trial-mice.ts';
import { courseOf, type Maze } from '../maze.ts';
import type { Random } from '../random.ts';
import { HEADINGS, isDeadEnd } from '../sides.ts';
import { downhillRoute } from '../solve.ts';

export const ILLEGAL = UNREACHED;

/** The fastest route should beat every shortest one by this much. */
const RIVAL_LEAD_PERMILLE = 30;
/** What missing one aim altogether adds to the shortfall. */
const WHOLE_AIM = 1000;

// Weights. No gain in the other aims makes up for a route that is a move too short.
const MAJOR = 4;
const OVERRIDING = 2000;

/** The least that a maze should have. All are counted in moves, but for the cells that are not dead ends. */
export interface ContestAims {
  readonly moves: number;
  readonly straight: number;
  readonly diagonal: number;
  readonly floodFillMoves: number;
  readonly throughCells: number;
}

/** For 16×16: a route of 52 to 71 moves, a straight of 8 to 10, a staircase of 6 to 8, and a search 2 to 2.5 times as long. */
export function randomAims({ width, height, cellCount }: WallMap, random: Random): ContestAims {
  const scaled = (side: number, least: number, spread: number): number =>
    Math.floor((side * (least + random.below(spread))) / CLASSIC_SIDE);
  const moves = Math.min(scaled((width + height) / 2, 52, 20), Math.floor(cellCount / 3));
  return {
    moves,
    straight: scaled(Math.max(width, height), 8, 3),
    diagonal: scaled(Math.min(width, height), 6, 3),
    floodFillMoves: 2 * moves + random.below(moves >> 1),
    throughCells: cellCount - (cellCount >> 3),
  };
}

/** Scores a maze, as it changes, against what contest designers aim for. */
export class ContestJudge {
  /** The shortest route when the maze was last found legal. */
  route: Int32Array = new Int32Array(0);
  private readonly maze: Maze;
  private readonly aims: ContestAims;
  private readonly goal: CellSet;
  private readonly flood: Flood;
  private readonly shortestWays: WallMap;
  private readonly planner: RunPlanner;

  constructor(maze: Maze, aims: ContestAims) {
    const { walls } = maze;
    const { width, height } = walls;
    this.aims = aims;
    this.maze = maze;
    this.goal = new CellSet(walls, maze.goal);
    this.flood = new Flood(walls);
    this.shortestWays = new WallMap(width, height);
    const times = yardstickTimes(Math.max(width, height));
    this.planner = new RunPlanner(courseOf(maze), times);
  }

  /**
   * 0 when every aim is met. Above `limit` the result may be too low, which saves planning the speed runs. The costly
   * search is tried only on a maze that meets all the other aims.
   */
  shortfall(limit: number): number {
    const { maze, aims, flood } = this;
    flood.fill(this.goal, UNKNOWN_IS_WALL);
    if (flood.distances.includes(UNREACHED)) return ILLEGAL;
    if (wallFollowerArrives(maze, LEFT) || wallFollowerArrives(maze, RIGHT)) return ILLEGAL;
    this.route = downhillRoute(maze, flood);
    const shape = shapeOf(this.route);
    let sum = OVERRIDING * lack(this.route.length - 1, aims.moves);
    sum += lack(shape.longestStraight, aims.straight) + lack(shape.longestDiagonal, aims.diagonal);
    const throughCells = maze.walls.openings.reduce(
      (count, _, cell) => count + Number(!isDeadEnd(maze.walls, cell)),
      0,
    );
    sum += MAJOR * lack(throughCells, aims.throughCells);
    if (sum <= Math.max(0, limit - WHOLE_AIM))
      sum += MAJOR * lack(this.rivalLeadPermille(), RIVAL_LEAD_PERMILLE);
    return sum > 0 ? sum + WHOLE_AIM : lack(floodFillMoves(maze) ?? 0, aims.floodFillMoves);
  }

  private rivalLeadPermille(): number {
    const { shortestWays } = this;
    const { walls } = this.maze;
    const { distances } = this.flood;
    shortestWays.fill(PRESENT);
    const cells = new Set([this.route[0]]);
    for (const cell of cells) {
      for (const heading of HEADINGS) {
        const next = walls.neighbour(cell, heading);
        if (!walls.canPass(cell, heading, UNKNOWN_IS_WALL) || distances[next] > distances[cell]) continue;
        shortestWays.setWall(cell, heading, ABSENT);
        cells.add(next);
      }
    }
    const shortestMs = this.planner.plan(shortestWays, UNKNOWN_IS_WALL);
    return Math.floor((1000 * (shortestMs - this.planner.plan(walls, UNKNOWN_IS_WALL))) / shortestMs);
  }
}

function lack(value: number, aim: number): number {
  return value >= aim ? 0 : Math.ceil((WHOLE_AIM * (aim - value)) / aim);
}

/**
 * Round figures for a finalist that cuts diagonals. They are fixed here, and not taken from a mouse profile, because a
 * seed has to give the same maze for ever.
 */
function yardstickTimes(sideCells: number): MotionTimes {
  const line = (firstStepMs: number, fastestStepMs: number, extraMs: number): Int32Array => {
    const table = new Int32Array(2 * sideCells + 1).fill(extraMs);
    // Each step is quicker than the one before, until the mouse is at top speed.
    for (let steps = 1; steps < table.length; steps++) {
      table[steps] = table[steps - 1] + Math.max(fastestStepMs, Math.floor((7 * firstStepMs) / (6 + steps)));
    }
    return table;
  };
  return {
    straightMs: [line(50, 20, 0), line(50, 20, 40), line(50, 20, 80)],
    diagonalMs: line(70, 36, 0),
    turnMs: {
      spin90: 170,
      spin180: 270,
      long90: 190,
      long180: 290,
      in45: 130,
      out45: 130,
      in135: 230,
      out135: 230,
      diagonal90: 140,
    },
    searchMoveMs: new Int32Array(4),
  };
}
