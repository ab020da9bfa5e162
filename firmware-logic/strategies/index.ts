import type { CreateStrategy } from '../strategy.ts';
import { aStarReplanning } from './a-star-replanning.ts';
import { floodFill } from './flood-fill.ts';
import { prover } from './prover/prover.ts';
import { wallFollower } from './wall-follower.ts';

export const DEFAULT_STRATEGY = 'prover';

export const STRATEGIES: ReadonlyMap<string, CreateStrategy> = new Map([
  [DEFAULT_STRATEGY, prover],
  ['flood', floodFill],
  ['astar', aStarReplanning],
  ['wall-follower', wallFollower],
]);
