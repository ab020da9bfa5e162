import { Worker } from 'node:worker_threads';
import { workerEntry } from '../../host/worker-entry.ts';
import type { Answer, Question } from './strategy.worker.ts';

/** A strategy that fills this fails its maze, and not the whole process. */
const MAX_HEAP_MIB = 1024;

/** A thread takes longer to start than a maze takes to run, so one that ended its run well serves the next. */
const idleThreads: StrategyThread[] = [];

/** A thread for a user's strategy. Whatever that does, each question gets an answer in time. */
export class StrategyThread {
  private readonly worker: Worker;
  private readonly started: Promise<Answer>;
  private pending: ((answer: Answer) => void) | undefined;
  private fault: string | undefined;

  static take(): StrategyThread {
    const idle = idleThreads.pop();
    const thread = idle && idle.fault === undefined ? idle : new StrategyThread();
    thread.worker.ref();
    return thread;
  }

  private constructor() {
    const { filename, execArgv } = workerEntry('strategy.worker', import.meta.url);
    const resourceLimits = { maxOldGenerationSizeMb: MAX_HEAP_MIB };
    this.worker = new Worker(new URL(filename), { execArgv, resourceLimits })
      .on('message', (answer: Answer) => this.settle(answer))
      .on('error', (error) => this.fail(`failed with ${error}`))
      .on('exit', () => this.fail('called process.exit'));
    this.started = this.nextAnswer();
  }

  async ask(question: Question, timeoutMs: number): Promise<Answer> {
    await this.started;
    if (this.fault !== undefined) return { output: '', fault: this.fault };
    const overdue = `gave no answer for ${timeoutMs / 1000} s. If it is only slow, raise --timeout.`;
    const timer = setTimeout(() => this.fail(overdue), timeoutMs);
    this.worker.postMessage(question);
    const answer = await this.nextAnswer();
    clearTimeout(timer);
    if (answer.isLast) this.fault = answer.fault;
    return answer;
  }

  /** Hands the thread back, or ends it if it is busy or broken. */
  async release(): Promise<void> {
    if (this.pending) this.fail('was stopped');
    if (this.fault !== undefined) {
      await this.worker.terminate();
    } else {
      this.worker.unref();
      idleThreads.push(this);
    }
  }

  private nextAnswer(): Promise<Answer> {
    return new Promise((resolve) => {
      this.pending = resolve;
    });
  }

  private settle(answer: Answer): void {
    this.pending?.(answer);
    this.pending = undefined;
  }

  private fail(fault: string): void {
    this.fault ??= fault;
    this.settle({ output: '', fault });
  }
}
