import type { MindEvent } from './record/run-events.ts';

/** What a strategy shows at one step of a record. An event holds only the values that changed, so this adds them up. */
export class MindView {
  target: readonly number[] = [];
  route: readonly number[] = [];
  note = '';
  /** By cell, and null where the cell is blank. */
  readonly values: (number | null)[];

  constructor(cellCount: number) {
    this.values = new Array(cellCount).fill(null);
  }

  apply({ target, route, note = '', values }: MindEvent): void {
    this.target = target;
    this.route = route;
    this.note = note;
    for (const [firstCell, ...run] of values) {
      for (const [offset, value] of run.entries()) this.values[firstCell + offset] = value;
    }
  }
}
