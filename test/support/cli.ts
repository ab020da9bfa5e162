import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

/** The arguments that make `node` the micromouse command, from any working folder. */
export const micromouseArguments = ['--import', import.meta.resolve('tsx'), join(projectRoot, 'cli/main.ts')];

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'micromouse-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts the command with a home folder of its own. It is killed, if still running, when the test ends. */
export function startMicromouse(args, { cwd = projectRoot, env = {} } = {}) {
  const home = scratchFolder();
  const folders = { HOME: home, XDG_CACHE_HOME: home, XDG_STATE_HOME: home, LOCALAPPDATA: home };
  const child = spawn(process.execPath, [...micromouseArguments, ...args], {
    cwd,
    env: { ...process.env, ...folders, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  onTestFinished(() => void child.kill('SIGKILL'));
  // Lines of progress come by the clock, so a busy machine must not make them a difference.
  const ending = (status) => ({
    ...output,
    status,
    stderr: output.stderr.replace(/^\d+ of \d+ runs done\n/gm, ''),
  });
  const finished = new Promise((resolve) => child.on('close', (status) => resolve(ending(status))));
  return { child, output, finished };
}

/** Runs the command to its end and gives `{ status, stdout, stderr }`. */
export function micromouse(args, options = {}) {
  return startMicromouse(args, options).finished;
}
