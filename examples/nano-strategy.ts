// A strategy that is small enough for a UKMARSBOT's Nano. Copy this file anywhere, and try it with:
//   micromouse run --strategy ./nano-strategy.ts
//   micromouse compile --target ukmarsbot --strategy ./nano-strategy.ts -o mine.hex
import { CompactFlood, type Situation, type Strategy, UNKNOWN_IS_OPEN } from 'micromouse-kit';

/** Floods to the goal and back. That is quick, but it may miss the best route. */
export default function thereAndBack(mouse: Situation): Strategy {
  const flood = CompactFlood.of(mouse.map);
  return {
    next() {
      flood.fill(mouse.reachedGoal ? mouse.start : mouse.goal, UNKNOWN_IS_OPEN);
      return flood.downhill(mouse.cell, mouse.heading);
    },
  };
}
