import type { MazeResult } from './maze-result.ts';
import { type FileOptions, runFile } from './run-file.ts';

export default function runTask({
  path,
  options,
}: {
  path: string;
  options: FileOptions;
}): Promise<MazeResult> {
  return runFile(path, options);
}
