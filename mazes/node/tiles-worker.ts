import { WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { Carver } from '../generators/carver.ts';
import { Tiling } from '../generators/tiles.ts';

export interface TilesJob {
  readonly width: number;
  readonly height: number;
  readonly seed: number;
  readonly walkLength: number | undefined;
  /** The maze's `WallMap.openings`, in shared memory. */
  readonly openings: Uint8Array;
  /** One shared counter: the first row of tiles that no thread has taken. */
  readonly nextRow: Int32Array;
}

/** Carves rows until none is left, and yields after each the fraction that has been taken. */
export function* carveFreeRows(job: TilesJob): Generator<number> {
  const tiling = new Tiling(
    new Carver(new WallMap(job.width, job.height, job.openings)),
    job.seed,
    job.walkLength,
  );
  const takeRow = (): number => Atomics.add(job.nextRow, 0, 1);
  for (let row = takeRow(); row < tiling.rowCount; row = takeRow()) {
    tiling.carveRow(row);
    yield (row + 1) / tiling.rowCount;
  }
}

export default function work(job: TilesJob): void {
  Array.from(carveFreeRows(job));
}
