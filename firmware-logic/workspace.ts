import { type Integers, integersUpTo } from './integers.ts';
import type { WallMap } from './maze/wall-map.ts';
import { LargeMazePlanner } from './planner/large-maze-planner.ts';
import { maxRouteCells } from './planner/route.ts';
import { RunPlanner } from './planner/run-planner.ts';
import { SpeedRun } from './planner/speed-run.ts';
import { Flood } from './search/flood.ts';
import type { Frontier } from './search/frontier.ts';
import { floodQueue } from './search/tuned-flood.ts';
import type { Situation } from './strategy.ts';

/** The largest maze in a contest. Up to this size the planner saves memory, and beyond it time. */
export const CONTEST_CELLS = 32 * 32;

/**
 * The large arrays that the parts of one mouse take turns to use, so that it fits a chip's memory. What a part leaves
 * here lasts only until the next part runs, and so must be copied if it is needed in a later step.
 */
export class Workspace {
  /** A plan overwrites this flood and the frontier. */
  readonly flood: Flood;
  readonly secondFlood: Flood;
  readonly frontier: Frontier;
  readonly planner: RunPlanner<Integers>;
  /** The same planner, for the mouse's objective. */
  readonly speedRun: SpeedRun<Integers>;
  private readonly map: WallMap;
  private readonly queue: Integers;

  constructor({ map, course, objective, times }: Situation) {
    this.map = map;
    this.queue = floodQueue(map.cellCount);
    this.flood = this.newFlood();
    this.secondFlood = this.newFlood();
    const isTight = map.cellCount <= CONTEST_CELLS;
    this.planner = new (isTight || objective === 'cells' ? RunPlanner : LargeMazePlanner)<Integers>(
      course,
      times,
      {
        distances: this.flood.distances,
        queue: this.queue,
        isTight,
        routeCells: integersUpTo(map.cellCount - 1, maxRouteCells(map.cellCount)),
      },
    );
    this.frontier = this.planner.frontier;
    this.speedRun = new SpeedRun(course, objective, times, this.planner);
  }

  /** A flood with distances of its own, for a part that keeps them. Like any allocation, it belongs in a constructor. */
  newFlood(): Flood {
    return new Flood(this.map, undefined, this.queue);
  }
}

// A strategy is given nothing but its situation, and users may make their own, so the workspace is kept beside it.
const workspaces = new WeakMap<Situation, Workspace>();

/** The one workspace of the mouse in this situation. To be called during construction. */
export function workspaceOf(state: Situation): Workspace {
  const workspace = workspaces.get(state) ?? new Workspace(state);
  workspaces.set(state, workspace);
  return workspace;
}
