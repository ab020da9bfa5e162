import { BestFirstSearch } from './best-first.ts';
import type { WallMap } from './wall-map.ts';

/** A*: Dijkstra's search drawn on by the Manhattan distance to the targets, which never overestimates. */
export class AStar extends BestFirstSearch {
  constructor(map: WallMap) {
    super(map, true);
  }
}
