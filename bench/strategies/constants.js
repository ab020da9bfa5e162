import * as kit from 'micromouse-kit';
import { NORTH, NOWHERE, UNREACHED, WEST } from 'micromouse-kit';

/** A flood written by hand, whose inner loop uses imported constants, both by name and through a namespace. */
export default function byHand(mouse) {
  const { map } = mouse;
  const distances = new Int32Array(map.cellCount);
  const queue = new Int32Array(map.cellCount);
  return {
    next() {
      const targets = (mouse.reachedGoal ? mouse.start : mouse.goal).cells;
      distances.fill(UNREACHED);
      queue.set(targets);
      for (let index = 0; index < targets.length; index++) distances[targets[index]] = 0;
      for (let head = 0, tail = targets.length; head < tail; head++) {
        const cell = queue[head];
        for (let heading = NORTH; heading <= WEST; heading++) {
          if (map.wall(cell, heading) === kit.PRESENT) continue;
          const next = map.neighbour(cell, heading);
          if (distances[next] !== UNREACHED) continue;
          distances[next] = distances[cell] + 1;
          queue[tail++] = next;
        }
      }
      for (let heading = NORTH; heading <= WEST; heading++) {
        if (map.wall(mouse.cell, heading) === kit.PRESENT) continue;
        if (distances[map.neighbour(mouse.cell, heading)] < distances[mouse.cell]) return heading;
      }
      return NOWHERE;
    },
  };
}
