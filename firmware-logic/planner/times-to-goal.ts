import { NORTH, WEST } from '../maze/compass.ts';
import type { Course } from '../maze/course.ts';
import { UNKNOWN_IS_OPEN, type WallMap } from '../maze/wall-map.ts';
import type { MotionTimes } from '../motion-times.ts';
import { UNREACHED } from '../search/flood.ts';
import { AT_CENTRE } from './graph.ts';
import { LegSearch, type SearchMemory } from './leg-search.ts';

/**
 * The least time from every node of the planner's graph to the goal, if the unknown walls are open. A speed run can be
 * driven backwards in the same time, so this is one search outwards from the goal, through the whole maze.
 */
export class TimesToGoal extends LegSearch {
  /** By node. */
  readonly ms: Int32Array;

  constructor(course: Course, times: MotionTimes, memory: SearchMemory) {
    super(course, backwards(times), memory);
    this.ms = new Int32Array(this.graph.nodeCount);
  }

  /** A node is left `UNREACHED`, or given too long a time, if no route through it can take less than `boundMs`. */
  survey(map: WallMap, boundMs: number): void {
    this.prune(map, UNKNOWN_IS_OPEN);
    this.flood.fillFrom(this.startCell, UNKNOWN_IS_OPEN);
    this.ms.fill(UNREACHED);
    this.begin(0, boundMs);
    for (let index = 0; index < this.goal.cells.length; index++) {
      const cell = this.goal.cells[index];
      for (let heading = NORTH; heading <= WEST && this.flood.distances[cell] !== UNREACHED; heading++) {
        const node = this.graph.nodeAt(AT_CENTRE, cell, heading);
        this.reach(node, this.floodMs(node), this.graph.fromRest);
      }
    }
    this.search(UNREACHED);
  }

  /** Plain order of time passes each place the fewest times, so the flood only serves to leave nodes out. */
  protected override correctionMs(node: number): number {
    // A bare minus would turn 0 into a heap-allocated -0.
    return 0 - this.floodMs(node);
  }

  /** Where a turn can begin on the way out, one can end on the way in. An edge then leads into the cell behind. */
  protected override mayTurn(stance: number, cell: number, heading: number, ms: number): boolean {
    const entered = stance === AT_CENTRE ? cell : cell - this.pruned.offsets[heading];
    const node = this.graph.nodeAt(stance, entered, heading ^ 2);
    if (ms < this.ms[node]) this.ms[node] = ms;
    return true;
  }

  /** Reaching the start does not end this search. */
  protected override finish(): void {}
}

/**
 * Driven backwards, a turn into a diagonal is one out of it. The times must also hold for a mouse that sets off from
 * rest, which in an odd profile can be the quicker way to begin a short straight.
 */
function backwards(times: MotionTimes): MotionTimes {
  const { in45, out45, in135, out135 } = times.turnMs;
  const [rollingMs, oneRestMs, twoRestsMs] = times.straightMs;
  const lesser = (a: Int32Array, b: Int32Array): Int32Array => a.map((ms, steps) => Math.min(ms, b[steps]));
  return {
    ...times,
    straightMs: [lesser(rollingMs, oneRestMs), lesser(oneRestMs, twoRestsMs), twoRestsMs],
    turnMs: { ...times.turnMs, in45: out45, out45: in45, in135: out135, out135: in135 },
  };
}
