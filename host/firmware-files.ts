import intelHex from 'nrf-intel-hex';
import { InputError } from '../firmware-logic/input-error.ts';
import { MEBIBYTE, packagePath, readText } from './files.ts';
import { markedKind } from './outputs.ts';

// `make -C board/ukmarsbot` makes both of these.
export const SHIPPED_FIRMWARE = packagePath('board', 'ukmarsbot', 'firmware.hex');
/** The standalone firmware, with the built-in logic and a blank setup. */
export const PREBUILT_FIRMWARE = packagePath('board', 'ukmarsbot', 'standalone.hex');

// The library's types put its class under `default`, though the module is the class itself.
const MemoryMap = intelHex as unknown as typeof intelHex.default;

const FLASH_BYTES = 32 * 1024;
const ERASED = 0xff;
const HEX_RECORD = /^\s*:[\da-f]{10}/i;

export const FIRMWARE_FILE = markedKind('a firmware in Intel HEX', HEX_RECORD);

export function readFirmware(path: string): Uint8Array {
  return parseIntelHex(readText(path, MEBIBYTE), path);
}

/** The whole flash memory of an ATmega328P, as the file would leave it. */
export function parseIntelHex(text: string, name: string): Uint8Array {
  const fault = (what: string): InputError => new InputError(`${name}: ${what}`);
  if (!HEX_RECORD.test(text))
    throw fault(
      'this is not Intel HEX. Give the .hex file that the compiler made, not the .elf, .bin or sketch.',
    );
  let blocks: intelHex.default;
  try {
    // The library allows no space between records.
    blocks = MemoryMap.fromHex(text.trim().replace(/\s+/g, '\n'));
  } catch (error) {
    throw fault(`this file is damaged or cut short. Build or copy it again. (${(error as Error).message})`);
  }
  if ([...blocks].some(([address, bytes]) => address + bytes.length > FLASH_BYTES))
    throw fault(
      'this goes beyond the 32 KiB of an ATmega328P. Build the firmware for the classic Arduino Nano.',
    );
  const flash = blocks.slicePad(0, FLASH_BYTES, ERASED);
  if (flash[0] === ERASED && flash[1] === ERASED) throw fault('this holds no program at address 0');
  return flash;
}

/** Only the bytes that the program takes up. */
export function prebuiltProgram(): Uint8Array {
  const [program] = MemoryMap.fromHex(readText(PREBUILT_FIRMWARE, MEBIBYTE)).values();
  return program;
}

export function intelHexOf(program: Uint8Array): string {
  return `${new MemoryMap([[0, Uint8Array.from(program)]]).asHexString()}\n`;
}
