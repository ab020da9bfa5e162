/** Pieces of C, with enough known about each to put in the brackets and casts that it needs and no others. */
import { fits, INT16, INT32, just, UINT32, type Value } from '../analyse/value.ts';

export interface Code {
  readonly text: string;
  /** How tightly its outermost operator binds. */
  readonly level: number;
  /** Its C type, in which `int` stands for all that is promoted to it. */
  readonly type: string;
  readonly isLiteral?: boolean;
  readonly parts?: { readonly left: Code; readonly operator: string; readonly right: Code };
  /** As a statement it can be written with `if`, or as several statements. */
  readonly branches?: { readonly test: Code; readonly yes: readonly Code[]; readonly no: readonly Code[] };
  readonly steps?: readonly Code[];
}

const COMMA = 0;
export const ASSIGNMENT = 1;
const CONDITIONAL = 2;
export const UNARY = 13;
export const PRIMARY = 14;
const OPERATORS = ['||', '&&', '|', '^', '&', '== !=', '< <= > >=', '<< >>', '+ -', '* / %'].map((group) =>
  group.split(' '),
);
const levelOf = (operator: string): number =>
  CONDITIONAL + 0.5 + OPERATORS.findIndex((group) => group.includes(operator));

/** From the narrowest. `int` is trusted with only 16 bits, which is all that it has on an AVR. */
const INTEGER_TYPES = ['int', 'int32_t', 'uint32_t', 'int64_t'];

export function integerType(value: Value): string {
  return INTEGER_TYPES[[INT16, INT32, UINT32].findIndex((bounds) => fits(value, bounds))] ?? 'int64_t';
}

export function primary(text: string, type: string): Code {
  return { text, type, level: PRIMARY };
}

export function integer(value: number): Code {
  const type = integerType(just(value));
  // A hexadecimal constant that needs all 16 bits would be unsigned on an AVR.
  const digits = value >= 0xfffff ? `0x${value.toString(16)}` : `${value}`;
  const text =
    value === INT32.lo ? 'INT32_MIN' : digits + (type === 'uint32_t' ? 'u' : type === 'int64_t' ? 'LL' : '');
  return { text, type, level: value < 0 ? UNARY : PRIMARY, isLiteral: true };
}

/** The text, in brackets unless it binds at least as tightly as `level`. */
export function at(level: number, code: Code): string {
  return code.level >= level ? code.text : `(${code.text})`;
}

export function prefix(operator: string, code: Code, type = code.type): Code {
  const operand = operator === '-' && code.text.startsWith('-') ? `(${code.text})` : at(UNARY, code);
  return { text: operator + operand, type, level: UNARY };
}

export function cast(type: string, code: Code): Code {
  return code.type === type ? code : prefix(`(${type})`, code, type);
}

export function call(name: string, args: readonly Code[], type: string): Code {
  return primary(`${name}(${args.map((arg) => at(ASSIGNMENT, arg)).join(', ')})`, type);
}

export function infix(left: Code, operator: string, right: Code, type: string): Code {
  const level = levelOf(operator);
  // Compilers warn of the mixtures whose order people get wrong, so those get brackets that C does not need.
  const isPlain = level >= levelOf('+') || operator === '&&';
  const isRelation = level === levelOf('==') || level === levelOf('<');
  const least = isPlain ? level + 1 : operator === '||' ? levelOf('==') : isRelation ? levelOf('+') : UNARY;
  const chains = left.level === level && !isRelation && level !== levelOf('<<');
  const first = isRelation && left.text.startsWith('!') ? `(${left.text})` : at(chains ? level : least, left);
  return { text: `${first} ${operator} ${at(least, right)}`, type, level, parts: { left, operator, right } };
}

export function not(code: Code): Code {
  const { left, operator, right } = code.parts ?? {};
  const opposite = { '==': '!=', '!=': '==', '<': '>=', '>=': '<', '>': '<=', '<=': '>' }[operator ?? ''];
  return left && right && opposite ? infix(left, opposite, right, 'bool') : prefix('!', code, 'bool');
}

export function assignment(target: Code, operator: string, source: Code): Code {
  return {
    text: `${target.text} ${operator} ${at(ASSIGNMENT, source)}`,
    type: target.type,
    level: ASSIGNMENT,
  };
}

export function sequence(before: readonly Code[], last: Code): Code {
  if (before.length === 0) return last;
  const steps = [...before, last].flatMap((code) => code.steps ?? [code]);
  return { text: steps.map(({ text }) => text).join(', '), type: last.type, level: COMMA, steps };
}

export function ternary(test: Code, yes: Code, no: Code, type = yes.type): Code {
  const text = `${at(CONDITIONAL + 0.5, test)} ? ${at(CONDITIONAL + 0.5, yes)} : ${at(CONDITIONAL, no)}`;
  return { text, type, level: CONDITIONAL };
}

/** All of `effects` as one expression without a value. */
export function voided(effects: readonly Code[]): Code {
  return cast('void', sequence(effects.slice(0, -1), effects.at(-1) ?? integer(0)));
}

/** An integer that is known to fit `type`, made safe to mix with others of that type. */
export function toward(type: string, code: Code): Code {
  const isSigned = code.type === 'int' || code.type === 'bool' || code.type === 'int32_t';
  return (type === 'uint32_t' ? code.isLiteral && code.level === PRIMARY : isSigned)
    ? code
    : cast(type, code);
}

/** Two integers that fit `type`, such that C works on them in that type or a wider one, which comes third. */
export function balanced(type: string, one: Code, other: Code): [Code, Code, string] {
  const [a, b] = [toward(type, one), toward(type, other)];
  const rank = Math.max(0, INTEGER_TYPES.indexOf(a.type), INTEGER_TYPES.indexOf(b.type));
  if (rank >= INTEGER_TYPES.indexOf(type)) return [a, b, INTEGER_TYPES[rank]];
  return a.isLiteral ? [a, cast(type, b), type] : [cast(type, a), b, type];
}

/** Such as `int count` or `Flood *flood`. */
export function declaration(type: string, name: string): string {
  return type.endsWith('*') ? type + name : `${type} ${name}`;
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

export function commented(lines: readonly string[] = []): string[] {
  // Nothing in the source's words may end the comment, open another or be a trigraph.
  const safe = lines.map((line) =>
    line.replace(/\p{Cc}|\p{Cf}/gu, ' ').replace(/\*(?=\/)|\/(?=\*)|\?(?=\?[=/'()!<>-])|\\$/g, '$& .'),
  );
  return safe.length > 1
    ? ['/*', ...safe.map((line) => ` * ${line}`), ' */']
    : safe.map((line) => `/* ${line} */`);
}
