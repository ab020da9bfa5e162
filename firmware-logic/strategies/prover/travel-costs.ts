import { AHEAD, quarterTurnsIn, type Turn } from '../../maze/compass.ts';
import type { Situation } from '../../strategy.ts';
import { MOVE, type TravelWeights } from './weights.ts';

/** Where the moves out of a known cell, through which the mouse can dash, begin in `TravelCosts.moves`. */
export const DASHING = 4;
/** However slowly a mouse turns, it counts as no more than this, so that the costs of a long way stay small. */
const MAX_MOVE_COST = 64 * MOVE;

/** What the way to a candidate costs this mouse. */
export interface TravelCosts {
  /** By `Turn`, at search speed and then dashing. */
  readonly moves: Int32Array;
  readonly unknownWall: number;
  readonly onTheWayBonus: number;
}

/** With the objective `time` a move costs the time that it takes. With `cells`, all moves cost the same. */
export function travelCosts({ objective, times }: Situation, weights: TravelWeights): TravelCosts {
  const { searchMoveMs, dashMoveMs = searchMoveMs } = times;
  const moves = new Int32Array(2 * DASHING).map((_, index) => {
    const turn = (index % DASHING) as Turn;
    const savedMs =
      index < DASHING ? 0 : ((searchMoveMs[turn] - dashMoveMs[turn]) * weights.dashShare) / MOVE;
    const share =
      objective === 'time' ? (searchMoveMs[turn] - savedMs) / Math.max(searchMoveMs[AHEAD], 1) : 1;
    return (
      Math.min(Math.max(Math.round(MOVE * share), 1), MAX_MOVE_COST) +
      weights.quarterTurn * quarterTurnsIn(turn)
    );
  });
  return { moves, unknownWall: weights.unknownWall, onTheWayBonus: weights.onTheWayBonus };
}
