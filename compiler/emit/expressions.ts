import { numbersOf } from '../analyse/ranges.ts';
import {
  constantOf,
  isConstant,
  isNothing,
  join,
  just,
  mayBeNullish,
  objectsOf,
  type Value,
} from '../analyse/value.ts';
import { type Expression, type Local, operandsOf, someWithin } from '../tree.ts';
import { isIndirect, printCall, selfOf } from './calls.ts';
import {
  assignment,
  type Code,
  call,
  cast,
  infix,
  integer,
  integerType,
  primary,
  sequence,
  voided,
} from './code.ts';
import { acts, conflict, meet, placesOf } from './effects.ts';
import { kindOf } from './layout.ts';
import type { Locals } from './locals.ts';
import {
  branchEffects,
  composedTest,
  conditionalValue,
  isPresent,
  logicalValue,
  outcomes,
} from './logical.ts';
import { checksOf, isLive, printStore, readElement, readField } from './memory.ts';
import { printBinary, printMath } from './numbers.ts';
import { check, faultCode, halt, needsCheck, type Printer, type Unit } from './printer.ts';

/** The temporary for each expression that has needed one. They outlast a printing, to be left out if never read. */
const temporaries = new WeakMap<Expression, Local>();

export class ExpressionPrinter implements Printer {
  readonly unit: Unit;
  private readonly locals: Locals;
  private readonly kept = new Set<Expression>();

  constructor(unit: Unit, locals: Locals) {
    this.unit = unit;
    this.locals = locals;
  }

  value(expression: Expression, holder = expression.value): Code {
    const { value, node } = expression;
    if (isConstant(value)) return sequence(this.effects(expression), this.constant(expression, holder));
    // This is never reached, but C needs something of the right type.
    if (isNothing(value))
      return sequence(
        this.effects(expression),
        isNothing(holder) ? integer(0) : this.unit.data.literal(constantOf(holder), holder, node),
      );
    if (this.kept.has(expression)) return this.read(temporaryFor(expression));
    return this.inOrder(expression, () => this.form(expression));
  }

  orElse(expression: Expression, fallback: number): Code {
    const { value } = expression;
    if (!mayBeNullish(value)) return this.value(expression);
    const isDirect = expression.kind === 'element' && expression.mayMiss && value.others.size === 1;
    if (isDirect && !isConstant(value) && !this.isKept(expression))
      return this.inOrder(expression, () => readElement(this, expression, fallback));
    const type = integerType(join(numbersOf(value), just(fallback)));
    return cast(type, call('or_else', [this.value(expression), integer(fallback)], 'int64_t'));
  }

  test(expression: Expression): Code {
    const { value, node } = expression;
    const [mayPass, mayFail] = outcomes(value);
    if (!mayPass || !mayFail) return sequence(this.effects(expression), primary(`${mayPass}`, 'bool'));
    const composed = this.kept.has(expression) ? undefined : composedTest(this, expression);
    if (composed) return composed;
    const kind = kindOf(value, node);
    if (kind !== 'number' && kind !== 'boolean') return isPresent(this, expression);
    const code = this.orElse(expression, 0);
    return code.type === 'bool' ? code : infix(code, '!=', integer(0), 'bool');
  }

  effects(expression: Expression): Code[] {
    if (this.kept.has(expression) || !acts(this.unit.effects.of(expression))) return [];
    const { value, node, targets } = expression;
    const ofOperands = (): Code[] => operandsOf(expression).flatMap((operand) => this.effects(operand));
    const whole = (print: () => Code): Code[] => [this.inOrder(expression, print)];
    if (expression.kind === 'logical' || expression.kind === 'conditional')
      return branchEffects(this, expression);
    if (targets) {
      const isNeeded =
        expression.faults ||
        [...targets.values()].some((routine) => acts(this.unit.effects.ofRoutine(routine, node)));
      return isNeeded ? whole(() => printCall(this, expression, false)) : ofOperands();
    }
    const [fault] = (expression.kind === 'assign' ? expression.target : expression).faults ?? [];
    if (isNothing(value)) return [...ofOperands(), ...(fault ? [halt(fault, node)] : [])];
    if (expression.kind === 'assign') {
      const { target, source } = expression;
      if (isLive(this, target)) return whole(() => printStore(this, expression));
      if (target.kind === 'local' || !target.faults) return ofOperands();
      return whole(() => voided([...checksOf(this, target), ...this.effects(source)]));
    }
    if (!fault || !this.unit.hasChecks) return ofOperands();
    const isAccess = expression.kind === 'field' || expression.kind === 'element';
    return whole(() => voided(isAccess ? checksOf(this, expression) : [this.form(expression)]));
  }

  isKept(expression: Expression): boolean {
    return this.kept.has(expression);
  }

  keeping(expressions: readonly Expression[], print: () => Code): Code {
    const fresh = expressions.filter((expression) => !this.kept.has(expression));
    const setup = fresh.flatMap((expression) => {
      const local = temporaryFor(expression);
      const codes = this.unit.layout.isRead(local)
        ? [assignment(this.variable(local), '=', this.value(expression))]
        : this.effects(expression);
      this.kept.add(expression);
      return codes;
    });
    const code = print();
    for (const expression of fresh) this.kept.delete(expression);
    return sequence(setup, code);
  }

  inOrder(expression: Expression, print: () => Code): Code {
    const operands = this.unorderedOperands(expression);
    const effects = operands.map((operand) => this.unit.effects.of(operand));
    // C leaves `x = x++` undefined, so nothing else in an assignment may write to its target.
    const target = expression.kind === 'assign' ? placesOf(expression.target) : new Set<object>();
    const mustGoFirst = (operand: Expression, index: number): boolean =>
      effects.slice(index + 1).some((later) => conflict(effects[index], later)) ||
      (meet(effects[index].writes, target) && someWithin(operand, ({ kind }) => kind === 'assign'));
    const isLookedUp = (operand: Expression): boolean =>
      expression.kind === 'call' && isIndirect(expression) && !expression.args.includes(operand);
    return this.keeping(
      operands.filter((operand, index) => isLookedUp(operand) || mustGoFirst(operand, index)),
      print,
    );
  }

  once(expressions: readonly Expression[], print: () => Code): Code {
    const isWork = (inner: Expression): boolean =>
      inner.kind === 'assign' || inner.targets !== undefined || inner.faults !== undefined;
    return this.keeping(
      expressions.filter((expression) => someWithin(expression, isWork)),
      print,
    );
  }

  variable(local: Local): Code {
    return this.locals.variable(local);
  }

  private read(local: Local): Code {
    this.unit.layout.noteRead(local);
    return this.variable(local);
  }

  private constant(expression: Expression, holder: Value): Code {
    const { data, layout } = this.unit;
    const item = constantOf(expression.value);
    if (typeof item === 'number' && expression.kind === 'field') {
      const [object] = objectsOf(expression.object.value);
      const owner = layout.heap.isScope(object) ? [] : layout.heap.pathOf(object).slice(-1);
      return data.named([...owner, expression.name].join('_'), item, expression.comment);
    }
    return data.literal(item, holder, expression.node);
  }

  /** An expression that is not a constant, once its operands can be worked out in any order. */
  private form(expression: Expression): Code {
    if (expression.targets) return printCall(this, expression, true);
    switch (expression.kind) {
      case 'local': {
        const { local, node } = expression;
        const code = this.read(local);
        if (!needsCheck(this, expression, 'INDEX')) return code;
        return check(
          'DEFINED',
          [code, this.unit.data.literal(undefined, local.value, node), faultCode('INDEX')],
          code.type,
          node,
        );
      }
      case 'field':
        return readField(this, expression);
      case 'element':
        return readElement(this, expression);
      case 'assign':
        return this.assignedValue(expression);
      case 'binary':
        return asPostfix(printBinary(this, expression));
      case 'logical':
        return logicalValue(this, expression);
      case 'conditional':
        return conditionalValue(this, expression);
      case 'sequence':
        return sequence(this.effects(expression.left), this.value(expression.right));
      case 'call':
        return sequence(this.effects(expression.callee), printMath(this, expression));
      default:
        return this.test(expression);
    }
  }

  private assignedValue(expression: Expression<'assign'>): Code {
    const { target, source } = expression;
    if (target.kind === 'local' && !isLive(this, target)) return this.value(source);
    if (target.kind !== 'element' && isLive(this, target)) return printStore(this, expression);
    return this.keeping([source], () => sequence(this.effects(expression), this.value(source)));
  }

  /** The operands that C may work out in any order. */
  private unorderedOperands(expression: Expression): readonly Expression[] {
    if (expression.kind === 'logical' || expression.kind === 'conditional' || expression.kind === 'sequence')
      return [];
    const self = selfOf(this.unit, expression);
    if (expression.kind !== 'call' || !self || expression.math) return operandsOf(expression);
    return [self, ...(isIndirect(expression) ? [expression.callee] : []), ...expression.args];
  }
}

function temporaryFor(expression: Expression): Local {
  const { node, value } = expression;
  const local = temporaries.get(expression) ?? { name: 'kept', index: -1, isTemporary: true, node, value };
  temporaries.set(expression, local);
  return local;
}

/** Lowering wrote `x++` as `++x - 1`. */
function asPostfix(code: Code): Code {
  const { left, operator, right } = code.parts ?? {};
  const step = operator === '-' ? '++' : operator === '+' ? '--' : undefined;
  const isIncrement =
    step && left?.text.startsWith(step) && left.parts === undefined && left.level > code.level;
  return isIncrement && left && right?.text === '1' ? primary(left.text.slice(2) + step, left.type) : code;
}
