import type { PilotCommand } from '../pilot.ts';

/** Room for the longest search of the largest maze. The system gives memory only to the part that is used. */
const JOURNAL_BYTES = 32 * 2 ** 20;
// The places of the two counts, before the text.
const STEPS = 0;
const BYTES_USED = 1;
const DIGIT_ZERO = 0x30;
const LINE_FEED = 0x0a;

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
    let used = this.counts[BYTES_USED];
    // Nearly every command is a move, and a digit for its turn takes far less time to write than JSON.
    if (command.kind === 'move') this.text[used++] = DIGIT_ZERO + command.turn;
    else used += this.text.write(JSON.stringify(command), used, 'latin1');
    this.text[used] = LINE_FEED;
    Atomics.store(this.counts, BYTES_USED, Math.min(used + 1, this.text.length));
    Atomics.add(this.counts, STEPS, 1);
  }

  commands(): PilotCommand[] {
    const lines = this.text.toString('latin1', 0, Atomics.load(this.counts, BYTES_USED)).split('\n');
    return lines
      .slice(0, -1)
      .map((line) =>
        line.length === 1 ? { kind: 'move', turn: Number(line), waitMs: 0 } : JSON.parse(line),
      );
  }
}
