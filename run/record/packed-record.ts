import { gzipSync } from 'node:zlib';
import type { RunEvent } from './run-events.ts';

/** A run record, gzipped and in base64, as a report holds it. It takes a small part of the memory of its events. */
export function packedRecord(events: readonly RunEvent[]): string | undefined {
  if (events[0]?.type !== 'header') return undefined;
  return gzipSync(events.map((event) => JSON.stringify(event)).join('\n')).toString('base64');
}
