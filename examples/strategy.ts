// A strategy of your own. Copy this file anywhere, and try it with:
//   micromouse run --strategy ./strategy.ts
//   micromouse regress --objective cells --strategy ./strategy.ts --strategy flood --allocations
//   micromouse regress --strategy ./strategy.ts --sweep slack=0..8:2
import {
  Flood,
  NOWHERE,
  type Situation,
  type Strategy,
  UNKNOWN_IS_OPEN,
  UNKNOWN_IS_WALL,
} from 'micromouse-kit';

/** The numbers that --param and --sweep can set, with their defaults. */
export const params = {
  /** The search ends once no route could be shorter by more than this many moves. */
  slack: 0,
  /** It also ends after this many trips from one end to the other. */
  maxTrips: 100,
};

/** Shuttles between the start and the goal until no unseen wall could hide a shorter route. */
export default function shuttle(mouse: Situation, { slack, maxTrips } = params): Strategy {
  // This part runs once for each maze. Allocate here, and `next` can stay free of garbage.
  const flood = new Flood(mouse.map);
  const start = mouse.start.cells[0];
  let target = mouse.goal;
  let trips = 0;

  function isGoodEnough(): boolean {
    flood.fill(mouse.goal, UNKNOWN_IS_WALL);
    const knownMoves = flood.distances[start];
    flood.fill(mouse.goal, UNKNOWN_IS_OPEN);
    return knownMoves <= flood.distances[start] + slack;
  }

  return {
    // This is called in every cell, once its walls are on `mouse.map`. It returns the heading to leave by.
    next() {
      if (target.has(mouse.cell)) {
        target = target === mouse.goal ? mouse.start : mouse.goal;
        trips++;
      }
      // NOWHERE ends the search. The mouse then goes home and makes its speed run.
      if (mouse.reachedGoal && (trips >= maxTrips || isGoodEnough())) return NOWHERE;
      // Taking unseen walls for open is what makes a mouse explore.
      flood.fill(target, UNKNOWN_IS_OPEN);
      return flood.downhill(mouse.cell, mouse.heading);
    },
    // This is optional. It puts the target, the distances and the planned way into the replay.
    showMind(mind) {
      mind.flood(flood);
      mind.note(target === mouse.goal ? 'to the goal' : 'back to the start');
    },
  };
}
