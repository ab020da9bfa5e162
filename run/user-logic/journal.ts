import type { PilotCommand } from '../pilot.ts';

/** Room for the longest search of the largest maze. The system gives memory only to the part that is used. */
const JOURNAL_BYTES = 32 * 2 ** 20;
// The places of the two counts, before the text.
const STEPS = 0;
const BYTES_USED = 1;

/**
 * The commands of the run in progress, in memory that two threads share. The strategy's thread writes it without
 * waiting. From it the other thread can tell that the strategy hangs, and how far the mouse got.
 */
export class Journal {
  readonly memory: SharedArrayBuffer;
  private readonly counts: Int32Array;
  private readonly text: Buffer;

  constructor(memory = new SharedArrayBuffer(JOURNAL_BYTES)) {
    this.memory = memory;
    this.counts = new Int32Array(memory, 0, 2);
    this.text = Buffer.from(memory, this.counts.byteLength);
  }

  /** How many commands have been given. */
  get steps(): number {
    return Atomics.load(this.counts, STEPS);
  }

  clear(): void {
    this.counts.fill(0);
  }

  add(command: PilotCommand): void {
    const used = this.counts[BYTES_USED];
    const line = `${JSON.stringify(command)}\n`;
    Atomics.store(this.counts, BYTES_USED, used + this.text.write(line, used, 'latin1'));
    Atomics.add(this.counts, STEPS, 1);
  }

  commands(): PilotCommand[] {
    const lines = this.text.toString('latin1', 0, Atomics.load(this.counts, BYTES_USED)).split('\n');
    return lines.slice(0, -1).map((line) => JSON.parse(line));
  }
}
