import type { CellSet } from './maze/cell-set.ts';
import type { Flood } from './search/flood.ts';

/** What a strategy shows of its thinking in the replay. Each step begins with nothing shown. */
export interface Mind {
  /** Marks where the mouse is heading. */
  target(cells: number | CellSet): void;
  /** Writes a number in each cell. A cell whose number is `UNREACHED` stays blank. */
  values(byCell: ArrayLike<number>): void;
  /** Draws a line through the first `count` of these cells, or through all of them. */
  route(cells: ArrayLike<number>, count?: number): void;
  /** Shows a filled flood: its targets, its distances, and the way downhill from the mouse. */
  flood(flood: Flood): void;
  /** Says in a few words what the mouse is doing. */
  note(text: string): void;
}
