import intelHex from 'nrf-intel-hex';
import { MEBIBYTE, packagePath, readText } from '../../host/files.ts';

/** The firmware with the built-in logic and a blank setup. `make -C board/ukmarsbot` makes it. */
export const PREBUILT_FIRMWARE = packagePath('board', 'ukmarsbot', 'standalone.hex');

// The library's types put its class under `default`, though the module is the class itself.
const MemoryMap = intelHex as unknown as typeof intelHex.default;

export function prebuiltProgram(): Uint8Array {
  const [program] = MemoryMap.fromHex(readText(PREBUILT_FIRMWARE, MEBIBYTE)).values();
  return program;
}

export function intelHexOf(program: Uint8Array): string {
  return `${new MemoryMap([[0, Uint8Array.from(program)]]).asHexString()}\n`;
}
