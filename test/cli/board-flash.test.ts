import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { expect, onTestFinished, test, vi } from 'vitest';
import { register } from '../../cli/commands/board/flash.ts';
import { SHIPPED_FIRMWARE } from '../../host/firmware-files.ts';
import { scratchFolder } from '../support/cli.ts';

/** Flashes through a stand-in for avrdude, which notes its arguments and succeeds only at one baud rate. */
async function flash(workingBaudRate, args = [], folder = scratchFolder()) {
  const [avrdude, log] = [join(folder, 'avrdude'), join(folder, 'log')];
  const script = `#!/bin/sh\necho "$*" >> "${log}"\ncase "$*" in *"-b ${workingBaudRate} "*) ;; *) exit 1;; esac\n`;
  writeFileSync(avrdude, script, { mode: 0o755 });
  for (const stream of ['log', 'error']) vi.spyOn(console, stream).mockImplementation(() => {});
  onTestFinished(() => vi.restoreAllMocks());
  const board = new Command();
  register(board);
  const where = /arduino15/i.test(folder) ? [] : ['--avrdude', avrdude];
  await board.parseAsync(['flash', '--port', 'my port', ...where, ...args], { from: 'user' });
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { status, calls: existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [] };
}

const call = (baudRate) =>
  `-p atmega328p -c arduino -P my port -b ${baudRate} -D -U flash:w:${SHIPPED_FIRMWARE}:i`;

test('tries the new bootloader and then the old', async () => {
  expect(await flash(115200)).toEqual({ status: 0, calls: [call(115200)] });
  expect(await flash(57600)).toEqual({ status: 0, calls: [call(115200), call(57600)] });
});

test('suggests a next command in which a shell takes the port as it is', async () => {
  await flash(115200, ['--port', 'my $PORT']);
  expect(console.log).toHaveBeenCalledWith(expect.stringContaining("board check --port 'my $PORT'"));
});

test('tries only the bootloader that is named, and fails if that does', async () => {
  expect(await flash(115200, ['--bootloader', 'old'])).toEqual({ status: 1, calls: [call(57600)] });
});

test('refuses a file that is no firmware, and says how to get avrdude', async () => {
  await expect(flash(115200, ['package.json'])).rejects.toThrow('package.json: this is not Intel HEX');
  await expect(flash(115200, ['--avrdude', join(scratchFolder(), 'none')])).rejects.toThrow(
    'apt install avrdude',
  );
});

test("finds the Arduino IDE's newest avrdude, and shows it its configuration", async () => {
  const home = scratchFolder();
  const data = process.platform === 'darwin' ? 'Library/Arduino15' : '.arduino15';
  const [older, newer] = ['6.3.0-arduino9', '6.3.0-arduino17'].map((version) =>
    join(home, data, 'packages/arduino/tools/avrdude', version),
  );
  for (const [folder, file] of [
    [older, 'bin/avrdude'],
    [newer, 'bin/avrdude'],
    [newer, 'etc/avrdude.conf'],
  ]) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), '', { mode: 0o755 });
  }
  vi.stubEnv('HOME', home).stubEnv('PATH', home);
  onTestFinished(() => vi.unstubAllEnvs());
  const { calls } = await flash(115200, [], join(newer, 'bin'));
  expect(calls).toEqual([`-C ${join(newer, 'etc/avrdude.conf')} ${call(115200)}`]);
});
