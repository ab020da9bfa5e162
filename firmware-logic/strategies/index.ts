import { compact } from '../compact/search.ts';
import type { CreateStrategy } from '../strategy.ts';
import { aStarReplanning } from './a-star-replanning.ts';
import { floodFill } from './flood-fill.ts';
import { prover } from './prover/prover.ts';
import { wallFollower } from './wall-follower.ts';

export const DEFAULT_STRATEGY = 'prover';
/** This one runs in a mouse of its own, `CompactMouse`, as it does on a Nano. */
export const COMPACT_STRATEGY = 'compact';

export const STRATEGIES: ReadonlyMap<string, CreateStrategy> = new Map([
  [DEFAULT_STRATEGY, prover],
  [COMPACT_STRATEGY, compact],
  ['flood', floodFill],
  ['astar', aStarReplanning],
  ['wall-follower', wallFollower],
]);
