// A strategy of your own. Copy this file anywhere, and try it with:
//   micromouse run --strategy ./strategy.ts
//   micromouse regress --objective cells --strategy ./strategy.ts --strategy flood --allocations
import {
  Flood,
  NOWHERE,
  type Situation,
  type Strategy,
  UNKNOWN_IS_OPEN,
  UNKNOWN_IS_WALL,
} from 'micromouse-kit';

/** Shuttles between the start and the goal until no unseen wall could hide a shorter route. */
export default function shuttle(mouse: Situation): Strategy {
  // This part runs once for each maze. Allocate here, and `next` can stay free of garbage.
  const flood = new Flood(mouse.map);
  const start = mouse.start.cells[0];
  let target = mouse.goal;

  function isProven(): boolean {
    flood.fill(mouse.goal, UNKNOWN_IS_WALL);
    const knownMoves = flood.distances[start];
    flood.fill(mouse.goal, UNKNOWN_IS_OPEN);
    return flood.distances[start] === knownMoves;
  }

  return {
    // This is called in every cell, once its walls are on `mouse.map`. It returns the heading to leave by.
    next() {
      // NOWHERE ends the search. The mouse then goes home and makes its speed run.
      if (mouse.reachedGoal && isProven()) return NOWHERE;
      if (target.has(mouse.cell)) target = target === mouse.goal ? mouse.start : mouse.goal;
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
