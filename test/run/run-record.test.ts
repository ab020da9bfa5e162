import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../firmware-logic/input-error.ts';
import { runMaze } from '../../hil/run-maze.ts';
import { generateMaze } from '../../mazes/generators/index.ts';
import { LearnedMap } from '../../run/learned-map.ts';
import { loadRunRecord, recordTo } from '../../run/record/record-files.ts';
import { parseRunRecord } from '../../run/record/run-record.ts';
import { scratchFolder } from '../support/cli.ts';
import { spoiled } from '../support/spoil.ts';

const maze = generateMaze({ kind: 'walk', width: 5, height: 4, seed: 3 });
const events = [];
const result = await runMaze(maze, { rules: 'apec-2009', onEvent: (event) => events.push(event) });
const lines = events.map((event) => JSON.stringify(event));
const text = `${lines.join('\n')}\n`;

test('a record is readable after every event, and holds the whole run at the end', () => {
  const path = join(scratchFolder(), 'run.jsonl');
  const record = recordTo(path);
  for (const [index, event] of events.entries()) {
    record(event);
    expect(loadRunRecord(path).events).toEqual(events.slice(0, index + 1));
  }
  expect(loadRunRecord(path).result).toEqual(result);
});

test('a record cut at any byte after its header gives its whole lines', () => {
  for (let length = lines[0].length; length < lines.slice(0, 4).join('\n').length; length++) {
    const wholeLines = text.slice(0, length + 1).split('\n').length - 1;
    expect(parseRunRecord(text.slice(0, length), 'run').events).toEqual(events.slice(0, wholeLines));
  }
});

test('Windows line ends and blank lines change nothing', () => {
  expect(parseRunRecord(`${lines.join('\r\n\r\n')}\r\n`, 'run').events).toEqual(events);
});

test('a missing step is named by its line', () => {
  const steps = lines.filter((_, index) => events[index].type !== 'mind');
  expect(() => parseRunRecord(steps.toSpliced(2, 1).join('\n'), 'run')).toThrow(
    /^run:3: .*Is a line missing/,
  );
});

test('a spoiled record is refused clearly or still gives a map', () => {
  const property = fc.property(spoiled(text), (spoiledText) => {
    try {
      const record = parseRunRecord(spoiledText, 'run');
      const learned = new LearnedMap(record.header);
      for (const event of record.events) learned.apply(event);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/^run:/);
    }
  });
  fc.assert(property, { numRuns: 400 });
});
