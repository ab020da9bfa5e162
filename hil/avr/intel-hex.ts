import { InputError } from '../../firmware-logic/input-error.ts';
import { MEBIBYTE, packagePath, readText } from '../../host/files.ts';

export const SHIPPED_FIRMWARE = packagePath('board', 'ukmarsbot', 'firmware.hex');

const FLASH_BYTES = 32 * 1024;
const ERASED = 0xff;
const DATA = 0;
const END_OF_FILE = 1;
/** How far each kind of address record shifts its value. The other kinds name an entry point, which an AVR ignores. */
const BASE_SHIFTS: Readonly<Record<number, number>> = { 2: 4, 4: 16 };
/** A length, two bytes of address and a kind come before the data, and a checksum after it. */
const HEADER_BYTES = 4;

export function readFirmware(path: string): Uint8Array {
  return parseIntelHex(readText(path, MEBIBYTE), path);
}

/** The whole flash memory of an ATmega328P, as the file would leave it. */
export function parseIntelHex(text: string, name: string): Uint8Array {
  const flash = new Uint8Array(FLASH_BYTES).fill(ERASED);
  let base = 0;
  for (const [index, spaced] of text.split(/\r\n|\r|\n/).entries()) {
    const line = spaced.trim();
    const fault = (what: string): InputError => new InputError(`${name}:${index + 1}: ${what}`);
    if (line === '') continue;
    if (!/^:([0-9a-f]{2}){5,260}$/i.test(line)) {
      throw fault(
        'this is not Intel HEX. Give the .hex file that the compiler made, not the .elf, .bin or sketch.',
      );
    }
    const record = Buffer.from(line.slice(1), 'hex');
    const data = record.subarray(HEADER_BYTES, -1);
    if (data.length !== record[0] || record.reduce((sum, byte) => sum + byte) % 256 !== 0) {
      throw fault('this line is damaged: its length or checksum is wrong. Build or copy the file again.');
    }
    const kind = record[HEADER_BYTES - 1];
    if (kind === END_OF_FILE) {
      if (flash[0] === ERASED && flash[1] === ERASED)
        throw fault('the file ends with no program at address 0');
      return flash;
    }
    if (kind in BASE_SHIFTS) base = (data[0] * 256 + data[1]) * 2 ** BASE_SHIFTS[kind];
    if (kind !== DATA) continue;
    const address = base + record.readUInt16BE(1);
    if (!(address + data.length <= FLASH_BYTES)) {
      throw fault(
        'this lies beyond the 32 KiB of an ATmega328P. Build the firmware for the classic Arduino Nano.',
      );
    }
    flash.set(data, address);
  }
  throw new InputError(
    `${name}: the end-of-file record is missing, so the file is cut short. Build or copy it again.`,
  );
}
