import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNREACHED } from '../../firmware-logic/search/flood.ts';
import { Frontier } from '../../firmware-logic/search/frontier.ts';

const NODES = 40;

// The first rises wrap the 15 bits in which a cost is set aside, the next do not fit them, and the last are all ties.
test.each([30_000, 1_000_000, 1])(
  'a heap of any size gives the cheapest node, with rises of up to %i',
  (maxRise) => {
    const reaches = fc.array(fc.tuple(fc.nat(NODES - 1), fc.nat(maxRise)), { maxLength: 12, size: 'max' });
    const rounds = fc.array(reaches, { minLength: NODES, maxLength: NODES });
    const property = fc.property(fc.integer({ min: 4, max: NODES }), rounds, (capacity, reachesByRound) => {
      const frontier = new Frontier(NODES, capacity, maxRise);
      const [waiting, taken] = [new Map(), new Set()];
      let floor = 50_000;
      frontier.begin(NODES, floor);
      for (const round of reachesByRound) {
        for (const [node, rise] of round) {
          const isBetter = !taken.has(node) && floor + rise < (waiting.get(node) ?? UNREACHED);
          if (frontier.reach(node, floor + rise) !== isBetter) return false;
          if (isBetter) waiting.set(node, floor + rise);
        }
        if (frontier.cheapestCost() !== Math.min(UNREACHED, ...waiting.values())) return false;
        if (waiting.size === 0) continue;
        floor = frontier.cheapestCost();
        const node = frontier.take();
        if (waiting.get(node) !== floor) return false;
        waiting.delete(node);
        taken.add(node);
      }
      return true;
    });
    expect(fc.check(property, { numRuns: 60 })).toMatchObject({ failed: false });
  },
);
