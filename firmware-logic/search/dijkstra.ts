import type { WallMap } from '../maze/wall-map.ts';
import { BestFirstSearch } from './best-first.ts';

/** Dijkstra's search: it spreads evenly from the start, and stops at the first target. */
export class Dijkstra extends BestFirstSearch {
  constructor(map: WallMap) {
    super(map, false);
  }
}
