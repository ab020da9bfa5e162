import { EAST, type Heading, NORTH } from '../../firmware-logic/maze/compass.ts';
import { ABSENT, PRESENT, WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { Random } from '../random.ts';
import { Carver } from './carver.ts';
import { type Area, carveWalk, Walker } from './walk.ts';

/**
 * A maze made of small perfect mazes. Each row of tiles has random numbers of its own and touches only its own
 * cells, so rows can be carved in any order, on any thread, with the same result.
 */
export class Tiling {
  readonly rowCount: number;
  private readonly columnCount: number;
  private readonly tileSide: number;
  private readonly carver: Carver;
  private readonly walker: Walker;
  private readonly seed: number;

  constructor(carver: Carver, seed: number, maxWalkMoves?: number) {
    const { width, height } = carver.walls;
    // About as many tiles across the maze as cells across a tile.
    this.tileSide = Math.ceil(Math.sqrt(Math.max(width, height)));
    this.columnCount = Math.ceil(width / this.tileSide);
    this.rowCount = Math.ceil(height / this.tileSide);
    this.carver = carver;
    this.walker = new Walker(carver, this.tileSide, this.tileSide, maxWalkMoves);
    this.seed = seed;
  }

  carveRow(row: number): void {
    const random = new Random(this.seed, row + 1);
    for (let column = 0; column < this.columnCount; column++) {
      this.walker.carve(this.areaOf(column, row), random);
    }
  }

  /** Opens one door for each passage of a small maze whose cells are the tiles, which is a spanning tree. */
  join(random: Random): void {
    const { carver } = this;
    const plan = new WallMap(this.columnCount, this.rowCount, PRESENT);
    carveWalk(new Carver(plan), random);
    for (let tile = 0; tile < plan.cellCount; tile++) {
      const { west, south, width, height } = this.areaOf(plan.xOf(tile), plan.yOf(tile));
      const openAt = (x: number, y: number, heading: Heading): void => {
        if (plan.wall(tile, heading) === ABSENT)
          carver.open(carver.walls.cellAt(west + x, south + y), heading);
      };
      openAt(random.below(width), height - 1, NORTH);
      openAt(width - 1, random.below(height), EAST);
    }
  }

  private areaOf(column: number, row: number): Area {
    const { width, height } = this.carver.walls;
    const [west, south] = [column * this.tileSide, row * this.tileSide];
    return {
      west,
      south,
      width: Math.min(this.tileSide, width - west),
      height: Math.min(this.tileSide, height - south),
    };
  }
}
