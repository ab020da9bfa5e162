import type { Situation, Strategy } from '../../strategy.ts';
import { Errand } from './errand.ts';
import { FastestHope } from './fastest-hope.ts';
import { Prospects } from './prospects.ts';
import { TO_GOAL, TO_PROOF, TO_START } from './weights.ts';

/** Finds the goal, searches until no unseen wall could give a better route, and goes home. */
export function prover(mouse: Situation): Strategy {
  const errand = new Errand(mouse);
  const prospects = new Prospects(mouse, errand);
  const fastest = mouse.objective === 'time' ? new FastestHope(mouse, errand) : undefined;
  let plannedRevision = -1;
  let plannedWithGoal = false;
  let expectedCell = -1;

  function plan(): void {
    prospects.noteChanges();
    errand.clearOffers();
    if (!mouse.reachedGoal) {
      prospects.offerWaysToGoal();
      errand.choose(TO_GOAL);
    } else if (fastest === undefined ? prospects.offerShortcuts() : fastest.offerUnknownWalls()) {
      if (fastest !== undefined) prospects.offerShortcuts();
      errand.choose(TO_PROOF);
    } else {
      errand.offer(mouse.start.cells[0], 0);
      errand.choose(TO_START);
    }
  }

  return {
    next() {
      const isNews = plannedRevision !== mouse.mapRevision || plannedWithGoal !== mouse.reachedGoal;
      if (isNews || errand.isOver || expectedCell !== mouse.cell) plan();
      plannedRevision = mouse.mapRevision;
      plannedWithGoal = mouse.reachedGoal;
      const heading = errand.next();
      expectedCell = heading < 0 ? -1 : mouse.cell + mouse.map.offsets[heading];
      return heading;
    },
  };
}
