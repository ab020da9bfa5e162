/** A seeded generator in 32-bit integers alone, so a seed gives the same numbers on every machine. */
export class Random {
  private counter: number;
  private readonly key: number;

  /** `stream` gives independent sequences from one seed. */
  constructor(seed: number, stream = 0) {
    this.counter = scramble(seed);
    this.key = scramble(this.counter ^ scramble(stream + 1));
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    this.counter = (this.counter + GOLDEN_RATIO_32) | 0;
    return (scramble(this.counter ^ this.key) >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `limit - 1`. */
  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }
}

const GOLDEN_RATIO_32 = 0x9e3779b9 | 0;

/** A multiply-and-shift hash with MurmurHash3's constants: each input bit flips about half of the output. */
function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
