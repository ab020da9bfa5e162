// Adds up vitest's JSON reports. A test that was skipped has shown nothing, so it counts as failed.
import { readFileSync } from 'node:fs';

const files = process.argv.slice(2).flatMap((path) => JSON.parse(readFileSync(path, 'utf8')).testResults);
const tests = files.flatMap(({ name, assertionResults }) =>
  assertionResults.length > 0 ? assertionResults : [{ fullName: name, status: 'ran no test' }],
);
const failed = tests.filter(({ status }) => status !== 'passed');
for (const { fullName, status } of failed) console.log(`${status}: ${fullName}`);
console.log(`${tests.length - failed.length} passed, ${failed.length} failed`);
process.exitCode = failed.length > 0 ? 1 : 0;
