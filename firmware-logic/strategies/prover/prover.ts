import type { Situation, Strategy } from '../../strategy.ts';
import { Candidates } from './candidates.ts';
import { FastestRoute } from './fastest-route.ts';
import { TargetChooser } from './target-chooser.ts';
import { travelCosts } from './travel-costs.ts';
import { FOR_CELLS, FOR_TIME } from './weights.ts';

/** Finds the goal, searches until no unseen wall could give a better route, and goes home. */
export function prover(state: Situation): Strategy {
  const weights = state.objective === 'time' ? FOR_TIME : FOR_CELLS;
  const toGoal = travelCosts(state, weights.toGoal);
  const toProof = travelCosts(state, weights.toProof);
  const toStart = travelCosts(state, weights.toStart);
  const chooser = new TargetChooser(state);
  const candidates = new Candidates(state, chooser, weights);
  const fastest = state.objective === 'time' ? new FastestRoute(state, chooser) : undefined;
  let plannedRevision = -1;
  let plannedWithGoal = false;
  let expectedCell = -1;

  function plan(): void {
    candidates.noteChanges();
    chooser.clearCandidates();
    if (!state.reachedGoal) {
      candidates.addWaysToGoal();
      chooser.choose(toGoal);
    } else if (fastest === undefined ? candidates.addShortcuts() : fastest.addUnknownWalls()) {
      if (fastest !== undefined) candidates.addShortcuts();
      chooser.choose(toProof);
    } else {
      chooser.addCandidate(state.start.cells[0], 0);
      chooser.choose(toStart);
    }
  }

  return {
    next() {
      const isNews = plannedRevision !== state.mapRevision || plannedWithGoal !== state.reachedGoal;
      if (isNews || chooser.hasArrived || expectedCell !== state.cell) plan();
      plannedRevision = state.mapRevision;
      plannedWithGoal = state.reachedGoal;
      const heading = chooser.next();
      expectedCell = heading < 0 ? -1 : state.cell + state.map.offsets[heading];
      return heading;
    },
  };
}
