import { LEFT, type Turn, turned } from '../maze/compass.ts';
import { UNKNOWN_IS_OPEN } from '../maze/wall-map.ts';
import { NOWHERE } from '../search/flood.ts';
import { CIRCLING, type Situation, type Strategy } from '../strategy.ts';

/** Keeps its left hand on the wall. It cannot reach a goal on an island, as most contest goals are. */
export function wallFollower(mouse: Situation): Strategy {
  const headingsSeen = new Uint8Array(mouse.map.cellCount);
  let mapRevision = 0;
  return {
    next() {
      if (mouse.reachedGoal) return NOWHERE;
      // The same pose on the same map leads to the same moves again.
      if (mapRevision !== mouse.mapRevision) headingsSeen.fill(0);
      mapRevision = mouse.mapRevision;
      if ((headingsSeen[mouse.cell] >> mouse.heading) & 1) return CIRCLING;
      headingsSeen[mouse.cell] |= 1 << mouse.heading;
      for (let clockwise = 0; clockwise < 4; clockwise++) {
        const heading = turned(mouse.heading, ((LEFT + clockwise) & 3) as Turn);
        if (mouse.map.canPass(mouse.cell, heading, UNKNOWN_IS_OPEN)) return heading;
      }
      return NOWHERE;
    },
  };
}
