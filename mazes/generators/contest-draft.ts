import { type Heading, NORTH } from '../../firmware-logic/maze/compass.ts';
import type { Point } from '../../firmware-logic/maze/course.ts';
import type { WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { CLASSIC_SIDE } from '../checks/rules.ts';
import type { Random } from '../random.ts';
import { HEADINGS, randomSide, sidesWhere } from '../sides.ts';
import type { Carver } from './carver.ts';
import type { ContestAims } from './contest-judge.ts';
import { randomCorridor, sketchRoutes } from './contest-routes.ts';
import { openRoom } from './frontier.ts';

const START = 0;
/** Leaves a corridor between the goal and the start's row and column. */
const GOAL_MARGIN = 2;

export interface Draft {
  readonly goal: Point[];
  /** The start and the goal, whose walls the rules fix. */
  readonly fixedCells: ReadonlySet<number>;
}

/**
 * A legal maze grown round two rival routes. A ring round the goal parts the goal's walls from the boundary, so no wall
 * follower gets there. The only other loop is that of the rivals, so no post is bare.
 */
export function draftContest(carver: Carver, aims: ContestAims, random: Random): Draft {
  const { walls } = carver;
  const [west, south, side] = placeGoal(walls, random);
  const goalCells = new Set<number>();
  for (let y = south; y < south + side - 1; y++) {
    for (let x = west; x < west + side - 1; x++)
      for (const cell of openRoom(carver, x, y)) goalCells.add(cell);
  }
  const fixedCells = new Set([START, ...goalCells]);
  carver.open(START, NORTH);
  const doors = [...goalCells].flatMap((cell) => {
    const outward = sidesWhere(walls, cell, (next) => !goalCells.has(next));
    return outward === 0 ? [] : [[cell, randomSide(outward, random)] as const];
  });
  carver.open(...doors[random.below(doors.length)]);

  const ring = [walls.cellAt(west - 1, south - 1)];
  for (const heading of HEADINGS) {
    for (let move = 0; move <= side; move++) ring.push(walls.neighbour(ring[ring.length - 1], heading));
  }
  const regions = new Regions(carver, fixedCells);
  for (const path of [ring, ...sketchRoutes(walls, new Set(ring), aims, random)]) {
    for (let move = 1; move < path.length; move++) {
      const heading = walls.headingTo(path[move - 1], path[move]);
      // The move that closes a loop finds its ends joined already.
      if (!regions.join(path[move - 1], heading) && path[move - 1] !== START)
        carver.open(path[move - 1], heading);
    }
  }
  for (let corridor = 0; corridor < 2 * walls.cellCount; corridor++) carveCorridor(walls, regions, random);
  for (let rest = 0; rest < walls.cellCount; rest++)
    for (const heading of HEADINGS) regions.join(rest, heading);
  return {
    goal: [...goalCells].sort((a, b) => a - b).map((at) => [walls.xOf(at), walls.yOf(at)]),
    fixedCells,
  };
}

/** The south-west cell and the side of a square goal: central up to classic size, and anywhere in a larger maze. */
function placeGoal({ width, height }: WallMap, random: Random): [west: number, south: number, side: number] {
  if (Math.min(width, height) <= CLASSIC_SIDE) return [(width - 1) >> 1, (height - 1) >> 1, 2];
  const side = 2 + random.below(2);
  const along = (cells: number): number => GOAL_MARGIN + random.below(cells - side - 2 * GOAL_MARGIN + 1);
  return [along(width), along(height), side];
}

/** A corridor from a random cell, for as long as it makes no loop. */
function carveCorridor(walls: WallMap, regions: Regions, random: Random): void {
  let cell = random.below(walls.cellCount);
  for (const heading of randomCorridor(walls, random)) {
    if (!regions.join(cell, heading)) return;
    cell = walls.neighbour(cell, heading);
  }
}

/** Union-find over the cells, as in Kruskal's algorithm. */
class Regions {
  private readonly carver: Carver;
  private readonly fixedCells: ReadonlySet<number>;
  private readonly parents: Int32Array;

  constructor(carver: Carver, fixedCells: ReadonlySet<number>) {
    this.carver = carver;
    this.fixedCells = fixedCells;
    this.parents = Int32Array.from(carver.walls.openings, (_, cell) => cell);
  }

  /** Opens the wall if it may be opened and parts two regions. */
  join(cell: number, heading: Heading): boolean {
    const next = this.carver.walls.neighbour(cell, heading);
    if (this.carver.walls.isBoundary(cell, heading)) return false;
    if (this.fixedCells.has(cell) || this.fixedCells.has(next) || this.rootOf(cell) === this.rootOf(next))
      return false;
    this.parents[this.rootOf(cell)] = this.rootOf(next);
    this.carver.open(cell, heading);
    return true;
  }

  private rootOf(cell: number): number {
    let root = cell;
    while (this.parents[root] !== root) root = this.parents[root];
    this.parents[cell] = root;
    return root;
  }
}
