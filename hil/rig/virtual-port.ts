import type { BindingPortInterface, OpenOptions } from '../../hal/serial/binding.ts';

/** The host's end of an in-process cable, as a serialport binding presents an open port. */
export class VirtualPort implements BindingPortInterface {
  isOpen = true;
  readonly openOptions: Required<OpenOptions>;
  private unread = Buffer.alloc(0);
  private failure?: Error;
  private wakeReader?: () => void;
  private readonly send: (bytes: Buffer) => void;

  constructor(options: OpenOptions, send: (bytes: Buffer) => void) {
    this.openOptions = options as Required<OpenOptions>;
    this.send = send;
  }

  /** Bytes from the device. */
  push(bytes: Buffer): void {
    if (this.failure) return;
    this.unread = Buffer.concat([this.unread, bytes]);
    this.wakeReader?.();
  }

  /** Every read and write fails from now on. */
  fail(failure: Error): void {
    this.failure = failure;
    this.wakeReader?.();
  }

  async read(buffer: Buffer, offset: number, length: number): Promise<{ buffer: Buffer; bytesRead: number }> {
    if (this.unread.length === 0 && !this.failure) {
      await new Promise<void>((resolve) => {
        this.wakeReader = resolve;
      });
    }
    if (this.failure) throw this.failure;
    const bytesRead = this.unread.copy(buffer, offset, 0, length);
    this.unread = this.unread.subarray(bytesRead);
    return { buffer, bytesRead };
  }

  async write(buffer: Buffer): Promise<void> {
    if (this.failure) throw this.failure;
    this.send(buffer);
  }

  async close(): Promise<void> {
    this.isOpen = false;
    this.fail(Object.assign(new Error('the port is closed'), { canceled: true }));
  }

  // The line has no modem signals, no speed and no buffer of its own.
  async update(): Promise<void> {}
  async set(): Promise<void> {}
  async flush(): Promise<void> {}
  async drain(): Promise<void> {}

  async get(): Promise<{ cts: boolean; dsr: boolean; dcd: boolean }> {
    return { cts: false, dsr: false, dcd: false };
  }

  async getBaudRate(): Promise<{ baudRate: number }> {
    return { baudRate: this.openOptions.baudRate };
  }
}
