// What a strategy and its tests need. Whatever is heavy to load waits for its first use, or is in hardware.ts.

export { AStar } from './firmware-logic/a-star.ts';
export { CellSet } from './firmware-logic/cell-set.ts';
export {
  AHEAD,
  BACK,
  EAST,
  type Heading,
  LEFT,
  NORTH,
  RIGHT,
  SOUTH,
  type Turn,
  turnBetween,
  turned,
  WEST,
} from './firmware-logic/compass.ts';
export type { Course, Point, Pose } from './firmware-logic/course.ts';
export { Dijkstra } from './firmware-logic/dijkstra.ts';
export { Flood, NOWHERE, UNREACHED } from './firmware-logic/flood.ts';
export { InputError } from './firmware-logic/input-error.ts';
export {
  BLOCKED,
  type Observation,
  WALL_AHEAD,
  WALL_LEFT,
  WALL_RIGHT,
} from './firmware-logic/observation.ts';
export { SpeedRun } from './firmware-logic/planner/speed-run.ts';
export { STRATEGIES } from './firmware-logic/strategies/index.ts';
export { CIRCLING, type CreateStrategy, type Situation, type Strategy } from './firmware-logic/strategy.ts';
export {
  ABSENT,
  type Assumption,
  PRESENT,
  UNKNOWN,
  UNKNOWN_IS_OPEN,
  UNKNOWN_IS_WALL,
  WallMap,
  type WallState,
} from './firmware-logic/wall-map.ts';
export { type DriveOptions, driveMouse } from './hal/driver.ts';
export type { Abilities, Hal } from './hal/hal.ts';
export { describeRoute, type Motion } from './hal/motion.ts';
export { PROFILES } from './hal/presets/index.ts';
export type { Profile } from './hal/profile.ts';
export type { HalEvent, RunEvent, RunResult } from './hal/run-events.ts';
export { RunFailure } from './hal/run-failure.ts';
export type { MazeResult, RegressReport, Summary } from './hil/regress/maze-result.ts';
export { assertNoRegression, type RegressOptions, regress } from './hil/regress/test-helpers.ts';
export { type RunOptions, runMaze } from './hil/run-maze.ts';
export { drawMaze, parseMaze } from './mazes/formats/index.ts';
export { generateMaze, type MazeRecipe } from './mazes/generators/index.ts';
export { courseOf, type Maze } from './mazes/maze.ts';
export { findMazeFiles, loadMaze, saveMaze } from './mazes/node/maze-files.ts';
export { SimHal } from './sim-hal/sim-hal.ts';
