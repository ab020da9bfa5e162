import { type FileTask, runFile, type TimedResult } from './run-file.ts';

export default function runTask({ path, task }: { path: string; task: FileTask }): Promise<TimedResult> {
  return runFile(path, task);
}
