import { join, NOTHING, type Value, widen } from './value.ts';

/** A slot keeps exact bounds through this many changes, which is enough for the constants of a few callers. */
const CHANGES_BEFORE_WIDENING = 6;

/** A function that must be analysed again when something that it has read can hold more. */
export interface Reader {
  isStale: boolean;
}

/** A place that outlasts one pass through a function: a field, an array's elements, a parameter or a result. */
export class Slot {
  value: Value;
  isWritten = false;
  private readonly readers = new Set<Reader>();
  private changes = 0;

  constructor(initial = NOTHING) {
    this.value = initial;
  }

  read(reader: Reader): Value {
    this.readers.add(reader);
    return this.value;
  }

  write(added: Value): void {
    if (!this.isWritten) this.alertReaders();
    this.isWritten = true;
    this.include(added);
  }

  include(added: Value): void {
    const grown = (this.changes < CHANGES_BEFORE_WIDENING ? join : widen)(this.value, added);
    if (grown === this.value) return;
    this.value = grown;
    this.changes++;
    this.alertReaders();
  }

  private alertReaders(): void {
    for (const reader of this.readers) reader.isStale = true;
  }
}
