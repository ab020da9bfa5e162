import { InputError } from '../firmware-logic/input-error.ts';
import type { CreateStrategy, Params } from '../firmware-logic/strategy.ts';

/** The named numbers that a strategy declares, with their defaults. */
export function declaredParams({ params }: CreateStrategy): Params {
  return Object.fromEntries(Object.entries(params ?? {}).filter(([, value]) => Number.isFinite(value)));
}

/** The defaults with the given values laid over them, or nothing if the strategy has no parameters. */
export function paramValues(strategy: string, declared: Params, given: Params = {}): Params | undefined {
  const names = Object.keys(declared);
  for (const [name, value] of Object.entries(given)) {
    if (!names.includes(name)) {
      const advice =
        names.length > 0
          ? `Choose from ${names.join(', ')}.`
          : 'A strategy file declares them with `export const params`.';
      throw new InputError(`${strategy} has no parameter "${name}". ${advice}`);
    }
    if (!Number.isFinite(value)) throw new InputError(`the parameter "${name}" must be a number`);
  }
  return names.length > 0 ? { ...declared, ...given } : undefined;
}

/** The values for a run that follows a recorded one: as they were then, unless given anew or no longer declared. */
export function paramsOverRecord(
  values: Params | undefined,
  recorded: Params = {},
  given?: Params,
): Params | undefined {
  if (!values) return undefined;
  const stillDeclared = Object.entries(recorded).filter(([name]) => Object.hasOwn(values, name));
  return { ...values, ...Object.fromEntries(stillDeclared), ...given };
}

/** The strategy with these values as its second argument. */
export function withParams(createStrategy: CreateStrategy, values: Params | undefined): CreateStrategy {
  if (!values) return createStrategy;
  return (mouse) =>
    Reflect.apply(createStrategy, undefined, [mouse, { ...createStrategy.params, ...values }]);
}

/** As in `turnCost=2, margin=5`. */
export function describeParams(params: Params = {}): string {
  return Object.entries(params)
    .map(([name, value]) => `${name}=${value}`)
    .join(', ');
}
