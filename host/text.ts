import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, unless a byte-order mark says UTF-16, which is what PowerShell's `>` writes. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
