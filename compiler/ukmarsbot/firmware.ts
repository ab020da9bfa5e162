import intelHex from 'nrf-intel-hex';
import { MEBIBYTE, packagePath, readText } from '../../host/files.ts';
import { type Setup, setupBytes, withSetup } from './setup.ts';

/** The firmware with the built-in logic and a blank setup. `make -C board/ukmarsbot` makes it. */
export const PREBUILT_FIRMWARE = packagePath('board', 'ukmarsbot', 'standalone.hex');

// The library's types put its class under `default`, though the module is the class itself.
const MemoryMap = intelHex as unknown as typeof intelHex.default;

/** The standalone firmware with the built-in logic, for which no compiler is needed. */
export function builtInFirmware(setup: Setup): Uint8Array {
  const [program] = MemoryMap.fromHex(readText(PREBUILT_FIRMWARE, MEBIBYTE)).values();
  return withSetup(program, setupBytes(setup));
}

export function intelHexOf(program: Uint8Array): string {
  return `${new MemoryMap([[0, Uint8Array.from(program)]]).asHexString()}\n`;
}
