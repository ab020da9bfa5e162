import { InputError } from '../firmware-logic/input-error.ts';

// TypeScript checks the options of a typed program. These are for JavaScript, and for values read from elsewhere.

export function requireOneOf(option: string, value: unknown, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value as string)) return;
  throw new InputError(`there is no ${option} ${JSON.stringify(value)}. Choose from ${choices.join(', ')}.`);
}

export function lookUp<Value>(option: string, name: string, presets: ReadonlyMap<string, Value>): Value {
  requireOneOf(option, name, [...presets.keys()]);
  return presets.get(name) as Value;
}

export function requireWithin(option: string, value: unknown, min: number, max: number): void {
  if (value === undefined || (typeof value === 'number' && value >= min && value <= max)) return;
  const given = typeof value === 'number' ? value : JSON.stringify(value);
  throw new InputError(`${option} must be a number from ${min} to ${max}, not ${given}`);
}
