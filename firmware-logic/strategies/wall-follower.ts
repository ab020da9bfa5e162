import { LEFT, type Turn, turned } from '../maze/compass.ts';
import { UNKNOWN_IS_OPEN } from '../maze/wall-map.ts';
import { NOWHERE } from '../search/flood.ts';
import { CIRCLING, type Situation, type Strategy } from '../strategy.ts';

/** Keeps its left hand on the wall. It cannot reach a goal on an island, as most contest goals are. */
export function wallFollower(state: Situation): Strategy {
  const headingsSeen = new Uint8Array(state.map.cellCount);
  let mapRevision = 0;
  return {
    next() {
      if (state.reachedGoal) return NOWHERE;
      // The same pose on the same map leads to the same moves again.
      if (mapRevision !== state.mapRevision) headingsSeen.fill(0);
      mapRevision = state.mapRevision;
      if ((headingsSeen[state.cell] >> state.heading) & 1) return CIRCLING;
      headingsSeen[state.cell] |= 1 << state.heading;
      for (let clockwise = 0; clockwise < 4; clockwise++) {
        const heading = turned(state.heading, ((LEFT + clockwise) & 3) as Turn);
        if (state.map.canPass(state.cell, heading, UNKNOWN_IS_OPEN)) return heading;
      }
      return NOWHERE;
    },
  };
}
