import { type Arena, CELL_MM, isPost, type Placement, tileAt, tileStartMm, WALL_MM } from './arena.ts';

export const NOSE_MM = 62.2;
export const TAIL_MM = 36.8;
/** How far short of a cell's centre the axle is when the tail is against the wall. */
export const BACKED_MM = (CELL_MM - WALL_MM) / 2 - TAIL_MM;
// The tyres stand a little proud of the 81.3 mm board.
export const SIDE_MM = 41.5;

/** The UKMARSBOT's main board seen from above, as `[right, ahead]` of the axle's middle, clockwise. It is convex. */
export const OUTLINE_MM: readonly (readonly [number, number])[] = [
  [27.9, NOSE_MM],
  [SIDE_MM, 49.5],
  [SIDE_MM, -34.3],
  [38.1, -TAIL_MM],
  [-38.1, -TAIL_MM],
  [-SIDE_MM, -34.3],
  [-SIDE_MM, 49.5],
  [-27.9, NOSE_MM],
];

const REACH_MM = Math.max(...OUTLINE_MM.map(([right, ahead]) => Math.hypot(right, ahead)));
const NEARBY_TILES = 2;

const EDGES = OUTLINE_MM.map(([right, ahead], index) => {
  const [nextRight, nextAhead] = OUTLINE_MM[(index + 1) % OUTLINE_MM.length];
  const length = Math.hypot(nextRight - right, nextAhead - ahead);
  return {
    right,
    ahead,
    length,
    alongRight: (nextRight - right) / length,
    alongAhead: (nextAhead - ahead) / length,
  };
});

/** How far a ray from a point inside the outline runs before it leaves. Its heading is clockwise from ahead. */
export function toOutlineMm(rightMm: number, aheadMm: number, headingRad: number): number {
  const distancesMm = EDGES.map(({ right, ahead, alongRight, alongAhead }) => {
    const insideMm = (ahead - aheadMm) * alongRight - (right - rightMm) * alongAhead;
    const outward = Math.cos(headingRad) * alongRight - Math.sin(headingRad) * alongAhead;
    return outward > 0 ? insideMm / outward : Number.POSITIVE_INFINITY;
  });
  return Math.min(...distancesMm);
}

/** Where the robot comes closest to the maze. Points and directions are in the robot's own frame. */
export class ClosestApproach {
  /** Negative when the two overlap. */
  gapMm = Number.POSITIVE_INFINITY;
  rightMm = 0;
  aheadMm = 0;
  /** The direction in which an overlap pushes the robot. */
  pushRight = 0;
  pushAhead = 0;
  private sine = 0;
  private cosine = 1;

  /** Two convex shapes are closest at a corner of one of them, and the maze's only corners are those of its posts. */
  measure(arena: Arena, { xMm, yMm, headingRad }: Placement): void {
    this.gapMm = Number.POSITIVE_INFINITY;
    this.sine = Math.sin(headingRad);
    this.cosine = Math.cos(headingRad);
    const ownColumn = tileAt(xMm);
    const ownRow = tileAt(yMm);
    for (let row = ownRow - NEARBY_TILES; row <= ownRow + NEARBY_TILES; row++) {
      for (let column = ownColumn - NEARBY_TILES; column <= ownColumn + NEARBY_TILES; column++) {
        const west = tileStartMm(column) - xMm;
        const east = tileStartMm(column + 1) - xMm;
        const south = tileStartMm(row) - yMm;
        const north = tileStartMm(row + 1) - yMm;
        const tooFar = boxGap(Math.max(west, -east), Math.max(south, -north)) - REACH_MM > this.gapMm;
        if (tooFar || !arena.isSolid(column, row)) continue;
        this.tryOwnCorners(west, east, south, north);
        if (!isPost(column, row)) continue;
        this.tryPostCorner(west, south);
        this.tryPostCorner(west, north);
        this.tryPostCorner(east, south);
        this.tryPostCorner(east, north);
      }
    }
  }

  private tryOwnCorners(west: number, east: number, south: number, north: number): void {
    const { sine, cosine } = this;
    for (const { right, ahead } of EDGES) {
      const x = right * cosine + ahead * sine;
      const y = ahead * cosine - right * sine;
      const gapX = Math.max(west - x, x - east);
      const gapY = Math.max(south - y, y - north);
      const gapMm = boxGap(gapX, gapY);
      if (gapMm >= this.gapMm) continue;
      const pushX = gapX > gapY ? Math.sign(2 * x - west - east) : 0;
      const pushY = gapX > gapY ? 0 : Math.sign(2 * y - south - north);
      this.keep(gapMm, right, ahead, pushX * cosine - pushY * sine, pushX * sine + pushY * cosine);
    }
  }

  private tryPostCorner(x: number, y: number): void {
    const right = x * this.cosine - y * this.sine;
    const ahead = x * this.sine + y * this.cosine;
    let inside = true;
    let nearest = EDGES[0];
    let nearestSquared = Number.POSITIVE_INFINITY;
    for (const edge of EDGES) {
      const along = (right - edge.right) * edge.alongRight + (ahead - edge.ahead) * edge.alongAhead;
      const outward = (ahead - edge.ahead) * edge.alongRight - (right - edge.right) * edge.alongAhead;
      const beyond = Math.max(0, -along, along - edge.length);
      const squared = beyond * beyond + outward * outward;
      inside &&= outward < 0;
      if (squared >= nearestSquared) continue;
      nearest = edge;
      nearestSquared = squared;
    }
    const gapMm = Math.sqrt(nearestSquared) * (inside ? -1 : 1);
    if (gapMm < this.gapMm) this.keep(gapMm, right, ahead, nearest.alongAhead, -nearest.alongRight);
  }

  private keep(gapMm: number, rightMm: number, aheadMm: number, pushRight: number, pushAhead: number): void {
    this.gapMm = gapMm;
    this.rightMm = rightMm;
    this.aheadMm = aheadMm;
    this.pushRight = pushRight;
    this.pushAhead = pushAhead;
  }
}

/** From a point to a box, given its signed gap along each axis. */
function boxGap(gapX: number, gapY: number): number {
  return gapX > 0 && gapY > 0 ? Math.sqrt(gapX * gapX + gapY * gapY) : Math.max(gapX, gapY);
}
