import { EAST, type Heading, NORTH } from '../../firmware-logic/maze/compass.ts';
import type { WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { distance, type Spot } from '../canvas/viewport.ts';
import type { Wall } from './edits.ts';

// Which walls a click or a drag means. All lengths are in cells.

export const POST_REACH = 0.35;
/** A click this near a post could mean any of four walls. */
const POST_DOUBT = 0.2;
const CLICK_REACH = 0.3;
/** A drag takes the walls that it passes this near the middle of, and so not those that it passes at a post. */
const MIDDLE_REACH = 0.27;
const SAMPLES_PER_CELL = 8;

function nearestPost({ x, y }: Spot): Spot {
  return { x: Math.round(x), y: Math.round(y) };
}

/** The middle of the nearest place for a wall. */
function nearestMiddle(spot: Spot): Spot {
  const upright = { x: Math.round(spot.x), y: Math.floor(spot.y) + 0.5 };
  const level = { x: Math.floor(spot.x) + 0.5, y: Math.round(spot.y) };
  return distance(spot, upright) < distance(spot, level) ? upright : level;
}

/** The inner wall that has this middle, as a list of one or none. */
function wallsAt(walls: WallMap, { x, y }: Spot): Wall[] {
  const [cellX, cellY] = [Math.ceil(x) - 1, Math.ceil(y) - 1];
  if (!walls.contains(cellX, cellY)) return [];
  const heading: Heading = Number.isInteger(x) ? EAST : NORTH;
  const cell = walls.cellAt(cellX, cellY);
  return walls.isBoundary(cell, heading) ? [] : [[cell, heading]];
}

/** The wall that a click changes. There is none at a post or in the middle of a cell. */
export function wallClicked(walls: WallMap, spot: Spot): Wall | undefined {
  const post = nearestPost(spot);
  const toLine = Math.min(Math.abs(spot.x - post.x), Math.abs(spot.y - post.y));
  if (toLine > CLICK_REACH || distance(spot, post) < POST_DOUBT) return undefined;
  return wallsAt(walls, nearestMiddle(spot))[0];
}

/** The ends of `count` equal parts of the way. */
function spotsBetween(from: Spot, to: Spot, count: number): Spot[] {
  return Array.from({ length: count }, (_, index) => ({
    x: from.x + ((index + 1) * (to.x - from.x)) / count,
    y: from.y + ((index + 1) * (to.y - from.y)) / count,
  }));
}

/** One drag. Begun on a post, it goes from post to post. Begun elsewhere, it takes the walls that it follows or cuts. */
export class WallDrag {
  private readonly walls: WallMap;
  private post?: Spot;

  constructor(walls: WallMap, from: Spot) {
    this.walls = walls;
    if (distance(from, nearestPost(from)) < POST_REACH) this.post = nearestPost(from);
  }

  wallsPassed(from: Spot, to: Spot): Wall[] {
    return spotsBetween(from, to, Math.ceil(distance(from, to) * SAMPLES_PER_CELL))
      .flatMap((spot) => (this.post ? this.middlesUpTo(this.post, spot) : middlesNear(spot)))
      .flatMap((middle) => wallsAt(this.walls, middle));
  }

  /** A post that an unsteady hand missed is made up for at the next one in line. */
  private middlesUpTo(last: Spot, spot: Spot): Spot[] {
    const post = nearestPost(spot);
    if (distance(spot, post) >= POST_REACH) return [];
    this.post = post;
    if (post.x !== last.x && post.y !== last.y) return [];
    return spotsBetween(last, post, 2 * distance(last, post)).filter((_, index) => index % 2 === 0);
  }
}

function middlesNear(spot: Spot): Spot[] {
  return [nearestMiddle(spot)].filter((middle) => distance(spot, middle) <= MIDDLE_REACH);
}
