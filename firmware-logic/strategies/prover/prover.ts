import type { Situation, Strategy } from '../../strategy.ts';
import { CONTEST_CELLS } from '../../workspace.ts';
import { Candidates } from './candidates.ts';
import { FastestRoute } from './fastest-route.ts';
import { Score } from './score.ts';
import { TargetChooser } from './target-chooser.ts';
import { travelCosts } from './travel-costs.ts';
import { PARAMS, weightsFor } from './weights.ts';

/** In a large maze, choosing anew at every wall on the way to a target this far off costs much and changes little. */
const FAR_MOVES = 16;

/**
 * Finds the goal, searches until no unseen wall could give a better route, and goes home. Where the rules charge for
 * searching, `Score` cuts that short.
 */
export function prover(state: Situation, params = PARAMS): Strategy {
  const weights = weightsFor(state.objective, params);
  const toGoal = travelCosts(state, weights.toGoal);
  const toProof = travelCosts(state, weights.toProof);
  const toStart = travelCosts(state, weights.toStart);
  const toRace = travelCosts(state, weights.toRace);
  const chooser = new TargetChooser(state);
  const candidates = new Candidates(state, chooser, weights);
  const fastest = state.objective === 'time' ? new FastestRoute(state, chooser, weights) : undefined;
  const score = fastest && state.searchDivisor ? new Score(state, fastest, state.searchDivisor) : undefined;
  const isLarge = fastest !== undefined && state.map.cellCount > CONTEST_CELLS;
  let purpose = '';
  let plannedRevision = -1;
  let plannedWithGoal = false;
  let expectedCell = -1;

  /** Returns false once the route is proven. */
  function addWallsToCheck(): boolean {
    const hasShortcuts = candidates.addShortcuts();
    if (fastest === undefined) return hasShortcuts;
    if (fastest.addUnknownWalls(hasShortcuts)) return true;
    chooser.clearCandidates();
    return false;
  }

  function plan(): void {
    chooser.clearCandidates();
    if (!state.reachedGoal) {
      purpose = 'looking for the goal';
      candidates.addWaysToGoal();
      chooser.choose(toGoal);
    } else if (score?.racePays() === true) {
      purpose = 'going home to race';
      chooser.addCandidate(state.start.cells[0], 0);
      chooser.choose(toRace);
    } else if (score?.searchPays() !== false && addWallsToCheck()) {
      purpose = 'looking for a better route';
      chooser.choose(toProof);
    } else {
      purpose = 'going home';
      // A wary mouse must still drive through its route, which it can do on the way if the search ends here.
      if (state.wary !== true) chooser.addCandidate(state.start.cells[0], 0);
      chooser.choose(toStart);
    }
  }

  return {
    next() {
      const isNews = plannedRevision !== state.mapRevision || plannedWithGoal !== state.reachedGoal;
      const isOnItsWay = !chooser.hasArrived && expectedCell === state.cell;
      if (isNews || !isOnItsWay) candidates.noteChanges();
      if (!isOnItsWay || (isNews && !(isLarge && plannedWithGoal && chooser.hasOpenWayOver(FAR_MOVES))))
        plan();
      plannedRevision = state.mapRevision;
      plannedWithGoal = state.reachedGoal;
      const heading = chooser.next();
      expectedCell = heading < 0 ? -1 : state.cell + state.map.offsets[heading];
      return heading;
    },
    searchesOn: () => score?.searchPays() === true,
    showMind(mind) {
      chooser.showMind(mind);
      mind.note(purpose);
    },
  };
}
prover.params = PARAMS;
