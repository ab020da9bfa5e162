import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, unless a byte-order mark says UTF-16, which is what PowerShell's `>` writes. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** The line of a text on which an offset lies, counted from 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

const SNIFFED_BYTES = 64;

/** A record may have any name. It begins as a JSON object, which no maze format does. */
export function looksLikeRecord(bytes: Uint8Array): boolean {
  return /^\s*\{\s*"/.test(decodeText(bytes.subarray(0, SNIFFED_BYTES)));
}
