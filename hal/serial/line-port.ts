import { writeSync } from 'node:fs';
import { ReadlineParser } from '@serialport/parser-readline';
import { SerialPortStream } from '@serialport/stream';
import { InputError } from '../../firmware-logic/input-error.ts';
import { openingAdvice } from './advice.ts';
import type { BindingInterface } from './binding.ts';
import type { Clock } from './clock.ts';
import { DEFAULT_BAUD_RATE } from './wire.ts';

/** Where a board is, and what time it runs on. */
export interface PortOptions {
  readonly path: string;
  readonly baudRate?: number;
  readonly binding: BindingInterface;
  readonly clock: Clock;
}

const LINE_FEED = 0x0a;
/** Room for the longest debug line. The parser has no limit of its own, and its cost grows with the square. */
const KEPT_LINE_BYTES = 256;
/** A port that takes no more bytes must not store commands up, to deliver them when they are out of date. */
const MAX_UNSENT_BYTES = 256;

/** A serial port as lines of text, one character a byte, in bounded memory whatever arrives. */
export class LinePort {
  /** The first bytes that ever arrived, which tell a wrong baud rate from foreign firmware. */
  firstBytes = '';
  private stream?: SerialPortStream;
  private opening = false;
  private closed = false;
  private readonly options: PortOptions;
  private readonly onLine: (line: string) => void;
  private readonly stopLine: () => string;

  /** `stopLine` is sent if the process ends with the port open. */
  constructor(options: PortOptions, onLine: (line: string) => void, stopLine: () => string) {
    this.stopLine = stopLine;
    this.options = options;
    this.onLine = onLine;
  }

  get isOpen(): boolean {
    return this.stream?.isOpen ?? false;
  }

  /** Throws an `InputError` with advice. */
  async open(): Promise<void> {
    const { path, binding, baudRate = DEFAULT_BAUD_RATE } = this.options;
    const stream = new SerialPortStream({ path, binding, baudRate, autoOpen: false });
    // The stream closes itself after an error, and `isOpen` then tells.
    stream.on('error', () => {});
    this.opening = true;
    const error = await new Promise<Error | null>((resolve) => stream.open(resolve));
    this.opening = false;
    if (error) throw new InputError(`${path}: ${openingAdvice(error)}`);
    this.stream = stream;
    if (this.closed) return this.close();
    process.off('exit', this.stopAtExit).on('exit', this.stopAtExit);
    this.readLines(stream);
  }

  /** Tries to get back a port that has gone, without waiting to see. */
  reopen(): void {
    if (!this.isOpen && !this.opening && !this.closed) this.open().catch(() => {});
  }

  /** Like the cable itself, this may lose the text without a word. */
  write(text: string): void {
    if (this.stream?.isOpen && this.stream.writableLength < MAX_UNSENT_BYTES)
      this.stream.write(text, 'latin1');
  }

  async close(): Promise<void> {
    this.closed = true;
    process.off('exit', this.stopAtExit);
    if (this.isOpen) await new Promise((resolve) => this.stream?.close(resolve));
  }

  /** Nothing asynchronous runs any more, so this writes to the descriptor. On Windows there is none. */
  private readonly stopAtExit = (): void => {
    const { fd } = (this.stream?.port ?? {}) as { fd?: number | null };
    try {
      if (fd && process.platform !== 'win32') writeSync(fd, `\n${this.stopLine()}`);
    } catch {
      // The port has gone, which leaves it to the board's watchdog.
    }
  };

  private readLines(stream: SerialPortStream): void {
    const parser = new ReadlineParser({ encoding: 'latin1' }).on('data', this.onLine);
    let room = KEPT_LINE_BYTES;
    stream.on('data', (chunk: Buffer) => {
      const sampleBytes = KEPT_LINE_BYTES - this.firstBytes.length;
      if (sampleBytes > 0) this.firstBytes += chunk.toString('latin1', 0, sampleBytes);
      let length = 0;
      for (let at = 0; at < chunk.length; at++) {
        const byte = chunk[at];
        if (byte === LINE_FEED) room = KEPT_LINE_BYTES + 1;
        if (room === 0) continue;
        room--;
        chunk[length++] = byte;
      }
      if (length > 0) parser.write(chunk.subarray(0, length));
    });
  }
}
