import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { mouseStopped } from '../../../hal/run-failure.ts';
import { PilotError } from '../../pilot.ts';
import { MAX_OUTPUT_BYTES } from '../transcript.ts';

/** Why a program has no further line. */
export type Ending =
  | { readonly cause: 'exited' | 'timed-out' | 'flooded' }
  | { readonly cause: 'failed'; readonly detail: string };

/** An mms program, as the simulator sees it. */
export interface Program {
  read(): Promise<string | Ending>;
  reply(text: string): void;
  /** Renews its allowance of time and output. */
  allow(durationMs: number): void;
  /** Fails the read in flight. It never rejects and may be repeated. */
  close(): Promise<void>;
}

/**
 * Runs `$1` beside a watcher that kills their whole process group once descriptor 3 closes. The system closes it
 * when we die, so nothing is left behind even by a `kill -9`, and no signal handler is needed.
 */
const WITH_LIFELINE = '(read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&-';

/** The statuses with which sh (not executable, not found) and cmd.exe say that they could not start a command. */
const NOT_STARTED = [126, 127, 9009];
const MAX_DETAIL_LENGTH = 200;
const isWindows = process.platform === 'win32';

/** A program started through the system's shell. Its standard error goes to `log`. */
export class ChildProgram implements Program {
  private readonly child: ChildProcess;
  private readonly exited: Promise<unknown>;
  private lines: string[] = [];
  private linesRead = 0;
  private hasSpoken = false;
  private outputBytes = 0;
  private lastLogLine = '';
  private timer: NodeJS.Timeout | undefined;
  private isOverdue = false;
  private ending: Ending | undefined;
  private error: Error | undefined;
  private isClosed = false;
  private wake = (): void => {};

  constructor(command: string, log: (line: string) => void) {
    const child = isWindows
      ? spawn(command, { shell: true, windowsHide: true })
      : spawn('/bin/sh', ['-c', WITH_LIFELINE, 'sh', command], {
          detached: true,
          stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
        });
    this.child = child;
    // A program need not read its last reply.
    child.stdin.on('error', () => {});
    const exit = once(child, 'exit');
    this.exited = exit.catch(() => {});
    const commandsEnded = this.listen(child.stdout, (line) => this.lines.push(line));
    const logEnded = this.listen(child.stderr, (line) => {
      if (line.trim() !== '') this.lastLogLine = line.trim().slice(0, MAX_DETAIL_LENGTH);
      if (!this.isClosed) log(line);
    });
    Promise.all([exit, commandsEnded, logEnded])
      .then(([[status, signal]]) => {
        if (NOT_STARTED.includes(status) && !this.hasSpoken) throw new Error(this.lastLogLine);
        const how = signal ? `was killed by ${signal}` : `exited with status ${status}`;
        const detail = this.lastLogLine ? `${how} after printing: ${this.lastLogLine}` : how;
        this.ending = status === 0 ? { cause: 'exited' } : { cause: 'failed', detail };
      })
      .catch((error) => {
        this.error ??= new PilotError(`"${command}" could not be started: ${error.message}`);
      })
      .finally(() => this.wake());
  }

  async read(): Promise<string | Ending> {
    for (;;) {
      if (this.error) throw this.error;
      if (this.linesRead < this.lines.length) return this.lines[this.linesRead++];
      if (this.outputBytes > MAX_OUTPUT_BYTES) return { cause: 'flooded' };
      if (this.ending) return this.ending;
      if (this.isOverdue) return { cause: 'timed-out' };
      this.lines = [];
      this.linesRead = 0;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
  }

  reply(text: string): void {
    this.child.stdin?.write(`${text}\n`);
  }

  allow(durationMs: number): void {
    if (this.isClosed) return;
    // Lines that wait their turn still count, which bounds their queue.
    if (this.linesRead === this.lines.length && this.outputBytes <= MAX_OUTPUT_BYTES) this.outputBytes = 0;
    this.isOverdue = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isOverdue = true;
      this.wake();
    }, durationMs);
  }

  async close(): Promise<void> {
    if (!this.isClosed) {
      this.isClosed = true;
      this.error ??= mouseStopped();
      clearTimeout(this.timer);
      this.kill();
      for (const stream of this.child.stdio) stream?.destroy();
      this.wake();
    }
    await this.exited;
  }

  private kill(): void {
    const { pid, exitCode } = this.child;
    if (pid === undefined) return;
    try {
      if (!isWindows) process.kill(-pid, 'SIGKILL');
      else if (exitCode === null)
        spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    } catch {
      // The program has ended its own group.
    }
  }

  private listen(stream: Readable, onLine: (line: string) => void): Promise<unknown> {
    const lines = createInterface({ input: stream, crlfDelay: Number.POSITIVE_INFINITY }).on('line', onLine);
    stream.on('data', (chunk: Buffer) => {
      this.hasSpoken ||= stream === this.child.stdout;
      this.outputBytes += chunk.length;
      if (this.outputBytes > MAX_OUTPUT_BYTES) stream.pause();
      this.wake();
    });
    return once(lines, 'close');
  }
}
