import { Flood, UNKNOWN_IS_OPEN } from 'micromouse-kit';

/** The built-in `flood`. It thinks so little that the cost of running a file weighs most here. */
export default function thereAndBack(mouse) {
  const flood = new Flood(mouse.map);
  return {
    next() {
      flood.fill(mouse.reachedGoal ? mouse.start : mouse.goal, UNKNOWN_IS_OPEN);
      return flood.downhill(mouse.cell, mouse.heading);
    },
  };
}
