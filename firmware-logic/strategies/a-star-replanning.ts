import { UNKNOWN_IS_OPEN } from '../maze/wall-map.ts';
import { AStar } from '../search/a-star.ts';
import type { Situation, Strategy } from '../strategy.ts';

/** To the goal and back, by the first move of a fresh A* search in every cell. */
export function aStarReplanning(state: Situation): Strategy {
  const aStar = new AStar(state.map);
  let moves = 0;
  return {
    next() {
      moves = aStar.search(state.cell, state.reachedGoal ? state.start : state.goal, UNKNOWN_IS_OPEN);
      return aStar.firstHeading;
    },
    showMind(mind) {
      mind.target(aStar.route[moves]);
      mind.route(aStar.route, moves + 1);
    },
  };
}
