import type { Local } from '../tree.ts';
import { type Code, declaration, primary } from './code.ts';
import { freeName } from './names.ts';
import type { Unit } from './printer.ts';

/** The names of one function's variables. None hides another, or anything at the top level. */
export class Locals {
  private readonly unit: Unit;
  private readonly names = new Map<Local, string>();
  private readonly scopes: Set<string>[] = [new Set()];
  private readonly everUsed = new Set<string>();
  private readonly temporaries: Local[] = [];

  constructor(unit: Unit) {
    this.unit = unit;
  }

  /** Gives the declaration, such as `int cell`. */
  declare(local: Local): string {
    const name = this.claim(local, (taken) => this.scopes.some((scope) => scope.has(taken)));
    this.scopes[this.scopes.length - 1].add(name);
    return declaration(this.variable(local).type, name);
  }

  variable(local: Local): Code {
    if (!this.names.has(local)) {
      this.scopes[0].add(this.claim(local, (taken) => this.everUsed.has(taken)));
      this.temporaries.push(local);
    }
    return primary(this.names.get(local) as string, this.unit.types.of(local.value, local.node));
  }

  within<Result>(print: () => Result): Result {
    this.scopes.push(new Set());
    const result = print();
    this.scopes.pop();
    return result;
  }

  /** These go at the top of the function. */
  temporaryDeclarations(): string[] {
    return this.temporaries
      .map((local) => this.variable(local))
      .map(({ type, text }) => `${declaration(type, text)} = 0;`);
  }

  private claim(local: Local, isInUse: (name: string) => boolean): string {
    const name = freeName(local.name, (taken) => isInUse(taken) || this.unit.names.isTaken(taken));
    this.names.set(local, name);
    this.everUsed.add(name);
    return name;
  }
}
