/**
 * The default search weighs each cell that it could go and look at, and goes to the cheapest. These are the weights,
 * in sixteenths of a move, tuned on half of the public mazes. A bonus is taken off, never given as a negative
 * weight, because a negative times 0 is a heap-allocated -0.
 */
export const MOVE = 16;

export interface TravelWeights {
  readonly quarterTurn: number;
  /** For counting on an opening that has not been seen. */
  readonly unknownWall: number;
  /** For passing through a cell that is worth seeing. */
  readonly onTheWayBonus: number;
}

export const TO_GOAL = {
  quarterTurn: 4,
  unknownWall: 4,
  onTheWayBonus: 0,
  /** Above `MOVE`, because real walls make the way longer than it looks. */
  moveToGoal: 21,
  unknownWallToGoal: 3,
  /** What lies near the start can be seen on the way home. */
  moveFromStartBonus: 3,
  /** For each wall that the cell would reveal. */
  wallSeenBonus: 12,
  /** For each cell south-east of the diagonal. This one is a fit to how contest mazes happen to be drawn. */
  eastwardBonus: 3,
} as const;

export const TO_PROOF = {
  quarterTurn: 7,
  unknownWall: 10,
  onTheWayBonus: 7,
  /** A route that is longer than the shortest possible one needs checking only if every shorter one fails. */
  notShortest: 40,
  moveOverShortest: 32,
  /** In full for a route that is as long as the one already known. */
  nearlyKnownLength: 88,
  /** A route with few unknown walls is the likeliest to hold, and the quickest to check. */
  unknownWallOnRoute: 9,
  moveFromStartBonus: 2,
  /** The fastest possible route changes with every wall found, while shortcuts tend to need a look in the end anyway. */
  onFastestRoute: 100,
} as const;

export const TO_START: TravelWeights = { quarterTurn: 3, unknownWall: 8, onTheWayBonus: 0 };
