import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { JobInput, JobName, JobOutput } from './jobs.ts';
import JobWorker from './worker.ts?worker&inline';

export interface JobState<Name extends JobName> {
  readonly isBusy: boolean;
  /** While it is busy, these are still of the input before. */
  readonly input?: JobInput<Name>;
  readonly output?: JobOutput<Name>;
  readonly problem?: string;
}

/** Starting a worker afresh costs about this much, so a shorter wait for the job in hand is the quicker way. */
const RESTART_MS = 200;

/** Runs a job off the page's thread whenever `input` is a new object. Only the latest input is sure to be done. */
export function useJob<Name extends JobName>(name: Name, input: JobInput<Name> | undefined): JobState<Name> {
  const [done, setDone] = useState<Omit<JobState<Name>, 'isBusy'>>({});
  const runner = useRef<{ worker?: Worker; isWorking: boolean }>({ isWorking: false }).current;
  const dismiss = (): void => {
    runner.worker?.terminate();
    Object.assign(runner, { worker: undefined, isWorking: false });
  };

  useLayoutEffect(() => {
    if (input === undefined || input === done.input) return;
    const begin = (): void => {
      if (runner.isWorking) dismiss();
      runner.isWorking = true;
      runner.worker ??= new JobWorker();
      runner.worker.onmessage = ({ data }) => {
        runner.isWorking = false;
        setDone({ input, ...data });
      };
      runner.worker.onerror = () => {
        dismiss();
        setDone({ input, problem: 'The browser gave up on this work. It may have run out of memory.' });
      };
      runner.worker.postMessage({ name, input });
    };
    if (!runner.isWorking) return begin();
    const timeout = setTimeout(begin, RESTART_MS);
    return () => clearTimeout(timeout);
  }, [input, done]);
  useLayoutEffect(() => dismiss, []);

  return { ...done, isBusy: input !== undefined && (input !== done.input || runner.isWorking) };
}
