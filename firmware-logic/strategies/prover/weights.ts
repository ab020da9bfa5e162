/**
 * The default search weighs each cell that it could go and look at, and goes to the cheapest. These are the weights,
 * in sixteenths of a move. They were tuned on every second public maze: docs/figures.md has the other half's results.
 */
export const MOVE = 16;

export interface TravelWeights {
  readonly quarterTurn: number;
  /** For counting on an opening that has not been seen. */
  readonly unknownWall: number;
}

export const TO_GOAL = {
  quarterTurn: 2,
  unknownWall: 4,
  /** Above `MOVE`, because real walls make the way longer than it looks. */
  moveToGoal: 21,
  unknownWallToGoal: 3,
  /** What lies near the start can be seen on the way home. */
  moveFromStart: -3,
  unknownWallOfCell: -12,
  /** Contest designers lead the mouse north out of the start, so the better bet is to its right. */
  cellToTheRight: -3,
};

export const TO_PROOF = {
  quarterTurn: 7,
  unknownWall: 10,
  /** A route that is longer than the shortest hope needs checking only if every shorter one fails. */
  notShortest: 40,
  moveOverShortest: 32,
  /** In full for a route that is as long as the one already known. */
  nearlyKnownLength: 88,
  /** A route through many unknown walls is likely to fail anyway when another is checked. */
  unknownWallOnRoute: 9,
  moveFromStart: -2,
  /** Taken off a move that passes through a cell worth seeing. */
  cellOnTheWay: 3,
  routeMoveFromStart: -2,
  offRoute: 100000,
};

export const TO_START: TravelWeights = { quarterTurn: 3, unknownWall: 16 };
