import type { WallMap } from '../maze/wall-map.ts';
import { BestFirstSearch } from './best-first.ts';

/** A*: Dijkstra's search drawn on by the Manhattan distance to the targets, which never overestimates. */
export class AStar extends BestFirstSearch {
  constructor(map: WallMap) {
    super(map, true);
  }
}
