import { type Heading, LEFT, NORTH, RIGHT, turned } from '../../firmware-logic/maze/compass.ts';
import type { WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { shapeOf } from '../checks/figures.ts';
import type { Random } from '../random.ts';
import type { ContestAims } from './contest-judge.ts';

const ROUTE_ATTEMPTS_PER_CELL = 80;
const RIVAL_ATTEMPTS = 300;
/** A route that has drawn this many corridors without getting further is taken to be shut in. */
const MAX_BLOCKED_CORRIDORS = 12;
const MAX_RIVAL_STRAIGHTS = 4;
/** The turns that a rival has to save for each extra move, and on top of that, to be clearly the faster. */
const TURNS_PER_EXTRA_MOVE = 1;
const TURNS_TO_SPARE = 8;

/** The headings of a random straight, staircase or short jog. */
export function randomCorridor(walls: WallMap, random: Random): Heading[] {
  const first = random.below(4) as Heading;
  const second = random.chance(0.5) ? first : turned(first, random.chance(0.5) ? LEFT : RIGHT);
  const length = 1 + random.below(random.chance(0.25) ? Math.max(walls.width, walls.height) : 2);
  return Array.from({ length }, (_, move) => (move % 2 === 0 ? first : second));
}

/**
 * Sketches what a designer draws first: a winding route from the start to the ring round the goal, and a rival to part of
 * it that is longer but straighter. Returns their cells, or no routes if the maze has no room for them.
 */
export function sketchRoutes(
  walls: WallMap,
  ring: ReadonlySet<number>,
  aims: ContestAims,
  random: Random,
): number[][] {
  for (let attempt = 0; attempt < ROUTE_ATTEMPTS_PER_CELL * walls.cellCount; attempt++) {
    const route = wander(walls, ring, aims.moves, random);
    if (!route) continue;
    const { longestStraight, longestDiagonal } = shapeOf(route);
    if (longestStraight < aims.straight || longestDiagonal < aims.diagonal) continue;
    for (let tries = 0; tries < RIVAL_ATTEMPTS; tries++) {
      const rival = branchOff(walls, ring, route, random);
      if (rival) return [route, rival];
    }
  }
  return [];
}

function wander(
  walls: WallMap,
  ring: ReadonlySet<number>,
  minMoves: number,
  random: Random,
): number[] | undefined {
  const route = [0, walls.neighbour(0, NORTH)];
  for (let blocked = 0; blocked < MAX_BLOCKED_CORRIDORS; blocked++) {
    for (const heading of randomCorridor(walls, random)) {
      const cell = route[route.length - 1];
      const next = walls.neighbour(cell, heading);
      if (walls.isBoundary(cell, heading) || route.includes(next)) break;
      if (ring.has(next) && route.length >= minMoves) return [...route, next];
      if (ring.has(next)) break;
      route.push(next);
      blocked = 0;
    }
  }
  return undefined;
}

function branchOff(
  walls: WallMap,
  ring: ReadonlySet<number>,
  route: number[],
  random: Random,
): number[] | undefined {
  const fork = 1 + random.below(route.length - 2);
  const rival = [route[fork]];
  let heading = random.below(4) as Heading;
  for (let straights = 0; straights < MAX_RIVAL_STRAIGHTS; straights++) {
    for (let moves = 1 + random.below(2 * Math.max(walls.width, walls.height)); moves > 0; moves--) {
      const cell = rival[rival.length - 1];
      const next = walls.neighbour(cell, heading);
      if (walls.isBoundary(cell, heading) || ring.has(next) || rival.includes(next)) break;
      rival.push(next);
      const merge = route.indexOf(next);
      if (merge < 0) continue;
      const bypassed = route.slice(Math.min(fork, merge), Math.max(fork, merge) + 1);
      const extraMoves = rival.length - bypassed.length;
      const turnsSaved = shapeOf(bypassed).turns - shapeOf(rival).turns;
      const isRival =
        merge > 0 && extraMoves > 0 && turnsSaved >= TURNS_PER_EXTRA_MOVE * extraMoves + TURNS_TO_SPARE;
      return isRival ? rival : undefined;
    }
    heading = turned(heading, random.chance(0.5) ? LEFT : RIGHT);
  }
  return undefined;
}
