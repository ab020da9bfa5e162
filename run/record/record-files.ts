import { closeSync, openSync, writeFileSync } from 'node:fs';
import { MEBIBYTE, readText, withFile, writeWhole } from '../../host/files.ts';
import type { RunEvent } from './run-events.ts';
import { parseRunRecord, type RunRecord } from './run-record.ts';

const MAX_RECORD_BYTES = 64 * MEBIBYTE;

export function loadRunRecord(path: string): RunRecord {
  return parseRunRecord(readText(path, MAX_RECORD_BYTES), path);
}

/**
 * A listener that writes each event as it happens, so that a killed run leaves a usable file.
 * An older file is replaced only once the run has begun, and then in one step.
 */
export function recordTo(path: string): (event: RunEvent) => void {
  let descriptor: number | undefined;
  return (event) => {
    const line = `${JSON.stringify(event)}\n`;
    if (event.type === 'header') {
      writeWhole(path, line);
      descriptor = withFile(path, () => openSync(path, 'a'));
    } else if (descriptor !== undefined) {
      const file = descriptor;
      withFile(path, () => writeFileSync(file, line));
      if (event.type !== 'end') return;
      closeSync(file);
      descriptor = undefined;
    }
  };
}
