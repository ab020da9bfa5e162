import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where the Arduino IDE keeps what it downloads. */
function dataFolder(): string {
  if (process.platform === 'win32') return join(process.env.LOCALAPPDATA ?? homedir(), 'Arduino15');
  return join(homedir(), process.platform === 'darwin' ? 'Library/Arduino15' : '.arduino15');
}

/** The Arduino IDE's newest copy of a program, which it does not put on the PATH. `tool` is the program's package. */
export function findArduinoProgram(program: string, tool = program): string | undefined {
  const folder = join(dataFolder(), 'packages', 'arduino', 'tools', tool);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((version) => join(folder, version, 'bin', process.platform === 'win32' ? `${program}.exe` : program))
    .find((path) => existsSync(path));
}
