import './no-eval.ts';
import { parseRunRecord } from '../../run/record/run-record.ts';
import { Playhead } from '../explore/playhead.ts';

export interface OpenRecord {
  readonly name: string;
  readonly playheads: readonly [Playhead];
}

export function openRecord(text: string, name: string): OpenRecord {
  return { name, playheads: [new Playhead(parseRunRecord(text, name).events)] };
}
