import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const TIMEOUT_MS = 10_000;

/** Where the Arduino IDE keeps what it downloads. */
function dataFolder(): string {
  if (process.platform === 'win32') return join(process.env.LOCALAPPDATA ?? homedir(), 'Arduino15');
  return join(homedir(), process.platform === 'darwin' ? 'Library/Arduino15' : '.arduino15');
}

/** The program on the PATH, or else the Arduino IDE's newest copy. Where there is neither, its bare name. */
export function findAvrProgram(program: 'avr-gcc' | 'avrdude'): string {
  const isOnPath = !spawnSync(program, ['--version'], { stdio: 'ignore', timeout: TIMEOUT_MS }).error;
  if (isOnPath) return program;
  const folder = join(dataFolder(), 'packages', 'arduino', 'tools', program);
  const file = process.platform === 'win32' ? `${program}.exe` : program;
  const newest = (existsSync(folder) ? readdirSync(folder) : [])
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((version) => join(folder, version, 'bin', file))
    .find((path) => existsSync(path));
  return newest ?? program;
}
