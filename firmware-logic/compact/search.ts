import { BACK, type Heading, NORTH, turned } from '../maze/compass.ts';
import { UNKNOWN, UNKNOWN_IS_OPEN, UNKNOWN_IS_WALL } from '../maze/wall-map.ts';
import { NOWHERE, UNREACHED } from '../search/flood.ts';
import type { Situation, Strategy } from '../strategy.ts';
import { CompactFlood } from './compact-flood.ts';

/**
 * Floods to the goal. Then it goes to look at the nearest unknown wall on the shortest route that there could be,
 * again and again, until the shortest route that it knows is just as short. Then it floods home.
 */
export function compact(mouse: Situation): Strategy {
  const map = mouse.map;
  const flood = CompactFlood.of(map);
  /** The map for which the flood leads to the targets. */
  let floodedRevision = -1;

  /** The way to the nearest unknown wall on the route that leads downhill from the start. */
  function towardsUnknownWall(): Heading | typeof NOWHERE {
    let cell = mouse.start.cells[0];
    flood.clearTargets();
    let heading = flood.downhill(cell, NORTH);
    for (; heading !== NOWHERE; heading = flood.downhill(cell, heading)) {
      const next = map.neighbour(cell, heading);
      if (map.wall(cell, heading) === UNKNOWN) {
        // A wall that is still unknown from here is one that the mouse doubts. Driving at it settles the matter.
        if (cell === mouse.cell) return heading;
        if (next === mouse.cell) return turned(heading, BACK);
        flood.addTarget(cell);
        flood.addTarget(next);
      }
      cell = next;
    }
    flood.spread(UNKNOWN_IS_OPEN);
    return followFlood();
  }

  function followFlood(): Heading | typeof NOWHERE {
    const heading = flood.downhill(mouse.cell, mouse.heading);
    if (heading !== NOWHERE) floodedRevision = mouse.mapRevision;
    return heading;
  }

  return {
    next() {
      if (floodedRevision === mouse.mapRevision && flood.distances[mouse.cell] > 0) return followFlood();
      floodedRevision = -1;
      if (mouse.reachedGoal && !isShortestRouteKnown(mouse, flood)) return towardsUnknownWall();
      // Taking unknown walls for open is what makes a mouse explore.
      flood.fill(mouse.reachedGoal ? mouse.start : mouse.goal, UNKNOWN_IS_OPEN);
      return followFlood();
    },

    showMind(mind) {
      if (floodedRevision < 0) return;
      mind.values(Array.from(flood.distances, (moves, cell) => (flood.reaches(cell) ? moves : UNREACHED)));
    },
  };
}

/** It leaves the flood leading to the goal, with unknown walls taken for open. */
export function isShortestRouteKnown(mouse: Situation, flood: CompactFlood): boolean {
  const start = mouse.start.cells[0];
  flood.fill(mouse.goal, UNKNOWN_IS_WALL);
  const knownMoves = flood.reaches(start) ? flood.distances[start] : -1;
  flood.fill(mouse.goal, UNKNOWN_IS_OPEN);
  return flood.distances[start] === knownMoves;
}
