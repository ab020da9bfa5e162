import { InvalidArgumentError, Option } from 'commander';
import { MAX_TRIALS, type Ranges } from '../../hil/regress/sweep.ts';

const NUMBER = '([+-]?\\d*\\.?\\d+)';
const RANGE = new RegExp(`^([^=]+)=${NUMBER}\\.\\.${NUMBER}(?::${NUMBER})?$`);
/** Steps such as 0.1 do not add up exactly, and the error lies beyond this many digits. */
const EXACT_DIGITS = 12;

function parseRange(text: string, earlier: Ranges = {}): Ranges {
  const [, name, ...numbers] = RANGE.exec(text.replace(/\s/g, '')) ?? [];
  const [from, to, step] = numbers.map((number) => Number(number ?? 1));
  if (!(from <= to && step > 0))
    throw new InvalidArgumentError(
      'Give a rising range, as in turnCost=0..8, or with a step, as in limit=0..100:10.',
    );
  if (numbers[2] === undefined && !Number.isInteger(to - from))
    throw new InvalidArgumentError('Give a step, as in weight=0..0.5:0.1. Without one it is 1.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} already has a range.`);
  const length = Math.floor(Number(((to - from) / step).toFixed(EXACT_DIGITS))) + 1;
  if (length > MAX_TRIALS)
    throw new InvalidArgumentError(
      `That is ${length} values, and the limit is ${MAX_TRIALS}. Add a step, as in :10.`,
    );
  const values = Array.from({ length }, (_, index) => Number((from + index * step).toFixed(EXACT_DIGITS)));
  return { ...earlier, [name]: values };
}

export function sweepOption(): Option {
  const description = 'try these values of a parameter, and report the best (may be repeated)';
  return new Option('--sweep <name=from..to[:step]>', description).argParser(parseRange);
}
