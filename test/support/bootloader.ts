import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from './cli.ts';
import { requireProgram } from './programs.ts';

// The part of Atmel's STK500 protocol (application note AVR061) that a Nano's bootloader speaks.
const [IN_SYNC, OK] = [0x14, 0x10];
const [GET_PARAMETER, SET_DEVICE, SET_DEVICE_EXTENDED, LOAD_ADDRESS, UNIVERSAL] = [
  0x41, 0x42, 0x45, 0x55, 0x56,
];
const [PROGRAM_PAGE, READ_PAGE, READ_SIGNATURE] = [0x64, 0x74, 0x75];
const ATMEGA328P_SIGNATURE = [0x1e, 0x95, 0x0f];
/** What is left beside the old bootloader. */
const FLASH_BYTES = 30 * 1024;

function argumentBytes([command, first = 0, second = 0]) {
  const fixed = { [GET_PARAMETER]: 1, [SET_DEVICE]: 20, [LOAD_ADDRESS]: 2, [UNIVERSAL]: 4, [READ_PAGE]: 3 };
  if (command === SET_DEVICE_EXTENDED) return Math.max(1, first);
  return command === PROGRAM_PAGE ? 3 + 256 * first + second : (fixed[command] ?? 0);
}

/** A serial port with a Nano's bootloader behind it, so that the real avrdude can write to `flash`. */
export async function serveBootloader(context) {
  const port = join(scratchFolder(), 'nano');
  const socat = spawn(requireProgram(context, 'socat'), [`pty,link=${port},raw,echo=0`, 'stdio']);
  onTestFinished(() => void socat.kill());
  const flash = new Uint8Array(FLASH_BYTES).fill(0xff);
  let address = 0;
  const answer = (command, given) => {
    if (command === LOAD_ADDRESS) address = 2 * given.readUInt16LE();
    if (command === PROGRAM_PAGE) flash.set(given.subarray(3), address);
    if (command === READ_PAGE) return flash.subarray(address, address + given.readUInt16BE());
    if (command === READ_SIGNATURE) return ATMEGA328P_SIGNATURE;
    return command === GET_PARAMETER || command === UNIVERSAL ? [3] : [];
  };
  let unread = Buffer.alloc(0);
  socat.stdout.on('data', (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    // A command is its code, its arguments and an end mark.
    for (let end = 1 + argumentBytes(unread); end < unread.length; end = 1 + argumentBytes(unread)) {
      socat.stdin.write(Uint8Array.of(IN_SYNC, ...answer(unread[0], unread.subarray(1, end)), OK));
      unread = unread.subarray(end + 1);
    }
  });
  await expect.poll(() => existsSync(port), { timeout: 30_000 }).toBe(true);
  return { port, flash };
}
