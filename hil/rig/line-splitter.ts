/** Gathers bytes into lines, one character a byte. Of an unfinished line it holds only the first `maxHeldBytes`. */
export class LineSplitter {
  private unfinished = '';
  private readonly maxHeldBytes: number;

  constructor(maxHeldBytes: number) {
    this.maxHeldBytes = maxHeldBytes;
  }

  /** The lines that these bytes complete, without their LF. */
  split(bytes: Uint8Array): string[] {
    const lines = (this.unfinished + Buffer.from(bytes).toString('latin1')).split('\n');
    this.unfinished = (lines.pop() ?? '').slice(0, this.maxHeldBytes);
    return lines;
  }

  clear(): void {
    this.unfinished = '';
  }
}
