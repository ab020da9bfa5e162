import { UNKNOWN_IS_OPEN } from '../maze/wall-map.ts';
import { Flood } from '../search/flood.ts';
import type { Situation, Strategy } from '../strategy.ts';

/** The textbook search: downhill to the goal, and downhill back. It may miss the best route. */
export function floodFill(mouse: Situation): Strategy {
  const flood = new Flood(mouse.map);
  return {
    next() {
      flood.fill(mouse.reachedGoal ? mouse.start : mouse.goal, UNKNOWN_IS_OPEN);
      return flood.downhill(mouse.cell, mouse.heading);
    },
  };
}
