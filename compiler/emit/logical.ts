/** `&&`, `||`, `??` and `? :`, which work out only some of their operands. */
import {
  constantOf,
  falsy,
  hasNumbers,
  isConstant,
  isNothing,
  isNullish,
  mayBeNullish,
  part,
  truthy,
  type Value,
} from '../analyse/value.ts';
import type { Expression } from '../tree.ts';
import { type Code, infix, not, sequence, ternary, voided } from './code.ts';
import { choice } from './memory.ts';
import type { Printer } from './printer.ts';

/** The test on which the right side of `&&`, `||` or `??` is worked out. */
function goesOn(printer: Printer, { operator, left }: Expression<'logical'>): Code {
  return operator === '&&'
    ? printer.test(left)
    : not(operator === '||' ? printer.test(left) : isPresent(printer, left));
}

export function logicalValue(printer: Printer, expression: Expression<'logical'>): Code {
  const { operator, left, right, value } = expression;
  const isBoolean = ({ value: side }: Expression): boolean =>
    !hasNumbers(side) && [...side.others].every((item) => typeof item === 'boolean');
  if (operator !== '??' && isBoolean(left) && isBoolean(right)) return printer.test(expression);
  const { stays, mayGoOn } = sidesOf(expression);
  if (!mayGoOn) return printer.value(left, value);
  if (isNothing(stays)) return sequence(printer.effects(left), printer.value(right, value));
  const either = (stayed: Code): Code =>
    choice(printer, not(goesOn(printer, expression)), stayed, printer.value(right, value), value, expression);
  if (isConstant(stays)) return either(printer.unit.data.literal(constantOf(stays), value, left.node));
  return printer.once([left], () => either(printer.value(left)));
}

export function composedTest(printer: Printer, expression: Expression): Code | undefined {
  if (expression.kind === 'not') return not(printer.test(expression.operand));
  if (expression.kind === 'sequence')
    return sequence(printer.effects(expression.left), printer.test(expression.right));
  if (expression.kind === 'conditional')
    return ternary(printer.test(expression.test), printer.test(expression.yes), printer.test(expression.no));
  if (expression.kind !== 'logical' || expression.operator === '??') return undefined;
  const { operator, left, right } = expression;
  const { stays, mayGoOn } = sidesOf(expression);
  if (isNothing(stays)) return sequence(printer.effects(left), printer.test(right));
  const second = printer.test(right);
  return !mayGoOn || second.text === `${operator === '&&'}`
    ? printer.test(left)
    : infix(printer.test(left), operator, second, 'bool');
}

export function branchEffects(printer: Printer, expression: Expression<'logical' | 'conditional'>): Code[] {
  const isLogical = expression.kind === 'logical';
  const first = isLogical ? expression.left : expression.test;
  const [yes, no] = isLogical
    ? [printer.effects(expression.right), []]
    : [printer.effects(expression.yes), printer.effects(expression.no)];
  const isSettled = isLogical ? isNothing(sidesOf(expression).stays) : outcomes(first.value).includes(false);
  // A side that is never reached has no effects.
  if (isSettled || yes.length + no.length === 0) return [...printer.effects(first), ...yes, ...no];
  const test = isLogical ? goesOn(printer, expression) : printer.test(first);
  return [{ ...ternary(test, voided(yes), voided(no)), branches: { test, yes, no } }];
}

export function isPresent(printer: Printer, expression: Expression): Code {
  const { value, node } = expression;
  return infix(printer.value(expression), '!=', printer.unit.data.literal(undefined, value, node), 'bool');
}

export function conditionalValue(printer: Printer, expression: Expression<'conditional'>): Code {
  const { test, yes, no, value } = expression;
  const [mayPass, mayFail] = outcomes(test.value);
  if (!mayPass || !mayFail) return sequence(printer.effects(test), printer.value(mayPass ? yes : no, value));
  return choice(
    printer,
    printer.test(test),
    printer.value(yes, value),
    printer.value(no, value),
    value,
    expression,
  );
}

/** Whether a value can be truthy, and whether it can be falsy. */
export function outcomes(value: Value): [boolean, boolean] {
  return [!isNothing(truthy(value)), !isNothing(falsy(value))];
}

/** The values of the left side that are the result, and whether there are others. */
function sidesOf({ operator, left: { value } }: Expression<'logical'>): { stays: Value; mayGoOn: boolean } {
  if (operator === '??')
    return { stays: part(value, value, (item) => !isNullish(item)), mayGoOn: mayBeNullish(value) };
  const [stays, goes] = operator === '&&' ? [falsy(value), truthy(value)] : [truthy(value), falsy(value)];
  return { stays, mayGoOn: !isNothing(goes) };
}
