import { CellSet } from '../../firmware-logic/cell-set.ts';
import { LEFT, RIGHT } from '../../firmware-logic/compass.ts';
import { Flood, UNREACHED } from '../../firmware-logic/flood.ts';
import type { MotionTimes } from '../../firmware-logic/motion-times.ts';
import { RunPlanner } from '../../firmware-logic/planner/run-planner.ts';
import { ABSENT, PRESENT, UNKNOWN_IS_WALL, WallMap } from '../../firmware-logic/wall-map.ts';
import { shapeOf } from '../checks/figures.ts';
import { floodFillMoves, wallFollowerArrives } from '../checks/trial-mice.ts';
import { courseOf, type Maze } from '../maze.ts';
import type { Random } from '../random.ts';
import { HEADINGS } from '../sides.ts';
import { downhillRoute } from '../solve.ts';

export const ILLEGAL = UNREACHED;

/** The fastest route should beat every shortest one by this much. */
const RIVAL_LEAD_PERCENT = 4;
/** What missing one aim altogether adds to the shortfall. */
const WHOLE_AIM = 1000;

/** Scores a maze, as it changes, against what contest designers aim for. The aims vary with the seed. */
export class ContestJudge {
  /** The shortest route when the maze was last found legal. */
  route: Int32Array = new Int32Array(0);
  private readonly maze: Maze;
  private readonly aims: { moves: number; straight: number; diagonal: number; floodFillMoves: number };
  private readonly goal: CellSet;
  private readonly flood: Flood;
  private readonly shortestWays: WallMap;
  private readonly anyWayPlanner: RunPlanner;
  private readonly shortestWayPlanner: RunPlanner;

  constructor(maze: Maze, random: Random) {
    const { walls } = maze;
    const { width, height, cellCount } = walls;
    // For 16×16: 56 to 79 moves, a straight of 8 to 11, a staircase of 6 to 9, and 2 to 2.5 times the moves to search.
    const moves = Math.min(Math.floor(((width + height) * (56 + random.below(24))) / 32), cellCount >> 1);
    this.aims = {
      moves,
      straight: Math.floor((Math.max(width, height) * (8 + random.below(4))) / 16),
      diagonal: Math.floor((Math.min(width, height) * (6 + random.below(4))) / 16),
      floodFillMoves: 2 * moves + random.below(moves >> 1),
    };
    this.maze = maze;
    this.goal = new CellSet(walls, maze.goal);
    this.flood = new Flood(walls);
    this.shortestWays = new WallMap(width, height);
    const times = yardstickTimes(Math.max(width, height));
    this.anyWayPlanner = new RunPlanner(walls, courseOf(maze), times);
    this.shortestWayPlanner = new RunPlanner(this.shortestWays, courseOf(maze), times);
  }

  /** 0 when every aim is met. The costly trials are left out once the result is known to be above `limit`. */
  shortfall(limit: number): number {
    const { maze, aims, flood } = this;
    flood.fill(this.goal, UNKNOWN_IS_WALL);
    if (flood.reachedCount < maze.walls.cellCount) return ILLEGAL;
    if (wallFollowerArrives(maze, LEFT) || wallFollowerArrives(maze, RIGHT)) return ILLEGAL;
    this.route = downhillRoute(maze, flood);
    const shape = shapeOf(this.route);
    let sum = 4 * lack(this.route.length - 1, aims.moves);
    sum += lack(shape.longestStraight, aims.straight) + lack(shape.longestDiagonal, aims.diagonal);
    if (sum <= limit) sum += lack(this.rivalLeadPermille(), 10 * RIVAL_LEAD_PERCENT) >> 2;
    if (sum <= limit) sum += lack(floodFillMoves(maze) ?? 0, aims.floodFillMoves);
    return sum;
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
    const shortestMs = this.shortestWayPlanner.plan(UNKNOWN_IS_WALL);
    return Math.floor((1000 * (shortestMs - this.anyWayPlanner.plan(UNKNOWN_IS_WALL))) / shortestMs);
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
