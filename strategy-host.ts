// The program that a strategy file runs in: a thread for its decisions, or a process that measures its allocations.
// A strategy may import all that the package exports, so this stands above index.ts and hands that down.
import { parentPort } from 'node:worker_threads';
import * as kit from './index.ts';
import { serveAllocations } from './run/user-logic/allocation-meter.ts';
import { serveStrategy } from './run/user-logic/strategy-server.ts';

if (parentPort) serveStrategy(parentPort, kit);
else serveAllocations(kit);
