import type { CellSet } from '../maze/cell-set.ts';
import { EAST, type Heading, NORTH, SOUTH, WEST } from '../maze/compass.ts';
import type { Assumption, WallMap } from '../maze/wall-map.ts';
import { NOWHERE, UNREACHED } from './flood.ts';

/** One move adds 1 to the route and changes the estimate by at most 1, so only three priorities ever wait. */
const BUCKETS = 3;

// A cell's mark: the heading by which it was entered, and above that the bucket it waits in, counted from 1.
const UNSEEN = 0;
const HEADING_MASK = 3;
const BUCKET_SHIFT = 2;
const FINISHED = 0x10;

// A waiting cell is stored as `y << 16 | x`, which spares the inner loop a division.
const Y_SHIFT = 16;
const X_MASK = 0xffff;

/**
 * Expands cells in the order of route length so far plus the distance left to a rectangle round the targets. The
 * priority queue is a ring of stacks (Dial's buckets), so each step takes constant time. Of equal cells, the one reached
 * last goes first, and of one cell's neighbours north goes before east, south and west.
 */
export class BestFirstSearch {
  /** The cells that the last search expanded, in order. The first `expandedCount` entries are valid. */
  readonly order: Int32Array;
  expandedCount = 0;
  /** The last route found, from the start to a target. It has one cell more than it has moves. */
  readonly route: Int32Array;
  /** The route's first move, or `NOWHERE` when there is no route or it starts on a target. */
  firstHeading: Heading | typeof NOWHERE = NOWHERE;

  private readonly map: WallMap;
  private readonly isGuided: boolean;
  private readonly marks: Uint8Array;
  private readonly stacks: Int32Array;
  private readonly tops = new Int32Array(BUCKETS);
  private west = 0;
  private east = 0;
  private south = 0;
  private north = 0;

  protected constructor(map: WallMap, isGuided: boolean) {
    this.map = map;
    this.isGuided = isGuided;
    this.order = new Int32Array(map.cellCount);
    this.marks = new Uint8Array(map.cellCount);
    // A cell enters a bucket at most once.
    this.stacks = new Int32Array(BUCKETS * map.cellCount);
    // The stacks have done their work by the time the route is traced.
    this.route = this.stacks.subarray(0, map.cellCount);
  }

  /** The number of moves from `from` to the nearest target, or `UNREACHED`. */
  search(from: number, targets: CellSet, assumption: Assumption): number {
    this.aimAt(targets);
    this.firstHeading = NOWHERE;
    const target = this.expandUntil(targets, from, assumption);
    return target === NOWHERE ? UNREACHED : this.traceRoute(from, target);
  }

  /** Without guidance the rectangle is the whole maze, which makes the estimate 0 everywhere. */
  private aimAt(targets: CellSet): void {
    const map = this.map;
    this.west = this.isGuided ? map.width : 0;
    this.east = this.isGuided ? 0 : map.width;
    this.south = this.isGuided ? map.height : 0;
    this.north = this.isGuided ? 0 : map.height;
    for (let index = 0; index < targets.cells.length; index++) {
      const x = map.xOf(targets.cells[index]);
      const y = map.yOf(targets.cells[index]);
      this.west = Math.min(this.west, x);
      this.east = Math.max(this.east, x);
      this.south = Math.min(this.south, y);
      this.north = Math.max(this.north, y);
    }
  }

  private expandUntil(targets: CellSet, from: number, assumption: Assumption): number {
    const { marks, stacks, tops, order, west, east, south, north } = this;
    const { openings, width, cellCount } = this.map;
    marks.fill(UNSEEN);
    for (let bucket = 0; bucket < BUCKETS; bucket++) tops[bucket] = bucket * cellCount;
    this.enqueue(from, (this.map.yOf(from) << Y_SHIFT) | this.map.xOf(from), NORTH, 0, 0);
    let expanded = 0;
    let found = NOWHERE;
    for (let bucket = 0, emptyInARow = 0; emptyInARow < BUCKETS; ) {
      if (tops[bucket] === bucket * cellCount) {
        bucket = (bucket + 1) % BUCKETS;
        emptyInARow++;
        continue;
      }
      emptyInARow = 0;
      const place = stacks[--tops[bucket]];
      const x = place & X_MASK;
      const y = place >> Y_SHIFT;
      const cell = y * width + x;
      // A cell that is found again by a shorter route waits twice, and only its first turn counts.
      if (marks[cell] >= FINISHED) continue;
      marks[cell] |= FINISHED;
      order[expanded++] = cell;
      if (x >= west && x <= east && y >= south && y <= north && targets.has(cell)) {
        found = cell;
        break;
      }
      // A move towards the rectangle keeps the priority, one within its span adds 1, and one away adds 2.
      const open = openings[cell] >> assumption;
      if (open & (1 << WEST))
        this.enqueue(cell - 1, place - 1, WEST, bucket, x > east ? 0 : x > west ? 1 : 2);
      if (open & (1 << SOUTH)) {
        this.enqueue(cell - width, place - (1 << Y_SHIFT), SOUTH, bucket, y > north ? 0 : y > south ? 1 : 2);
      }
      if (open & (1 << EAST))
        this.enqueue(cell + 1, place + 1, EAST, bucket, x < west ? 0 : x < east ? 1 : 2);
      if (open & (1 << NORTH)) {
        this.enqueue(cell + width, place + (1 << Y_SHIFT), NORTH, bucket, y < south ? 0 : y < north ? 1 : 2);
      }
    }
    this.expandedCount = expanded;
    return found;
  }

  /** Queues a cell `rise` buckets after the current one, unless it already waits that early. */
  private enqueue(cell: number, place: number, heading: Heading, current: number, rise: number): void {
    const mark = this.marks[cell];
    if (mark >= FINISHED) return;
    if (mark !== UNSEEN && ((mark >> BUCKET_SHIFT) - 1 + BUCKETS - current) % BUCKETS <= rise) return;
    const bucket = (current + rise) % BUCKETS;
    this.marks[cell] = ((bucket + 1) << BUCKET_SHIFT) | heading;
    this.stacks[this.tops[bucket]++] = place;
  }

  private traceRoute(from: number, target: number): number {
    const { marks, route } = this;
    const offsets = this.map.offsets;
    let length = 0;
    for (let cell = target; cell !== from; cell -= offsets[marks[cell] & HEADING_MASK]) length++;
    route[length] = target;
    for (let index = length; index > 0; index--) {
      this.firstHeading = (marks[route[index]] & HEADING_MASK) as Heading;
      route[index - 1] = route[index] - offsets[this.firstHeading];
    }
    return length;
  }
}
