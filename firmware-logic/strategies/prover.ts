import { Flood, NOWHERE, UNREACHED } from '../flood.ts';
import { SpeedRun } from '../planner/speed-run.ts';
import type { Situation, Strategy } from '../strategy.ts';
import { UNKNOWN, UNKNOWN_IS_OPEN } from '../wall-map.ts';

/** Goes to the goal, then checks the best route that the map allows until no unseen wall is left on it. */
export function prover(mouse: Situation): Strategy {
  const map = mouse.map;
  const flood = new Flood(map);
  const hope = new SpeedRun(mouse.course, mouse.objective, mouse.times);
  return {
    next() {
      if (!mouse.reachedGoal) {
        flood.fill(mouse.goal, UNKNOWN_IS_OPEN);
        return flood.downhill(mouse.cell, mouse.heading);
      }
      if (hope.plan(map, UNKNOWN_IS_OPEN) === UNREACHED) return NOWHERE;
      const cells = hope.route.cells;
      for (let index = hope.route.cellCount - 1; index > 0; index--) {
        const heading = map.headingTo(cells[index], cells[index - 1]);
        if (map.wall(cells[index], heading) !== UNKNOWN) continue;
        if (cells[index] === mouse.cell) return heading;
        flood.fillFrom(cells[index], UNKNOWN_IS_OPEN);
        return flood.downhill(mouse.cell, mouse.heading);
      }
      return NOWHERE;
    },
  };
}
