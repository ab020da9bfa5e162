import { UNKNOWN_IS_OPEN } from '../maze/wall-map.ts';
import { AStar } from '../search/a-star.ts';
import type { Situation, Strategy } from '../strategy.ts';

/** To the goal and back, by the first move of a fresh A* search in every cell. */
export function aStarReplanning(mouse: Situation): Strategy {
  const aStar = new AStar(mouse.map);
  return {
    next() {
      aStar.search(mouse.cell, mouse.reachedGoal ? mouse.start : mouse.goal, UNKNOWN_IS_OPEN);
      return aStar.firstHeading;
    },
  };
}
