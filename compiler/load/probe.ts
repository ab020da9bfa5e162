/**
 * JavaScript cannot look inside a closure. So before the logic runs, each of its functions is given a first line that,
 * while a flag is set, returns which function it is and the variables round it, in place of doing its work.
 */
import { basename } from 'node:path';
import { types } from 'node:util';
import ts from 'typescript';
import { InputError } from '../../firmware-logic/input-error.ts';
import { declaredIn, isFunction } from './scopes.ts';

const FLAG = '$micromouseProbe';
const MAX_PARAMETERS = 32;

export interface Closure {
  readonly node: ts.FunctionLikeDeclaration & { body: ts.ConciseBody };
  /** An arrow function's `this`. */
  readonly self: unknown;
  /** For each scope round the function, an object with a getter for each of its variables. */
  readonly scopes: ReadonlyMap<ts.Node, object>;
  /** The methods that it calls through `super`. */
  readonly inherited: Readonly<Record<string, unknown>>;
}

/** The functions and scopes of every file that has been probed. A probe names them by their place here. */
const nodes: ts.Node[] = [];

/** A `#private` member is hidden from reflection, so it is renamed to an ordinary one. */
export function memberName(name: ts.MemberName): string {
  if (ts.isIdentifier(name)) return name.text;
  const declaresIt = (node: ts.Node): boolean =>
    ts.isClassLike(node) && node.members.some((member) => member.name?.getText() === name.text);
  const owner = ts.findAncestor(name, declaresIt) as ts.ClassLikeDeclaration | undefined;
  return `${name.text.slice(1)}$${owner?.name?.text ?? owner?.pos}`;
}

/** The source with its probes. Every line keeps its number. */
export function addProbes(fileName: string, text: string): string {
  const file = ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest, true);
  // esbuild has accepted the file. Where the two parsers differ, the C would not be of the code that was tested.
  const [misread] = (file as { parseDiagnostics?: ts.DiagnosticWithLocation[] }).parseDiagnostics ?? [];
  if (misread) {
    const line = file.getLineAndCharacterOfPosition(misread.start).line + 1;
    throw new InputError(
      `TypeScript cannot parse line ${line} of ${basename(fileName)} (${misread.messageText}). Write it in simpler steps.`,
    );
  }
  const usedNames = valueNames(file);
  let probed = '';
  let copiedTo = 0;
  const insert = (at: number, added: string, skipTo = at): void => {
    probed += text.slice(copiedTo, at) + added;
    copiedTo = skipTo;
  };

  const visit = (node: ts.Node, scopeIds: readonly number[]): void => {
    if (ts.isPrivateIdentifier(node)) insert(node.getStart(), memberName(node), node.end);
    if (ts.isBlock(node) || ts.isModuleBlock(node)) enter(node, node, scopeIds);
    else
      ts.forEachChild(node, (child) =>
        child === bodyOf(node) ? enter(node, child, scopeIds) : visit(child, scopeIds),
      );
  };

  const enter = (scope: ts.Node, body: ts.Node, outerIds: readonly number[]): void => {
    const id = nodes.push(scope) - 1;
    const names = [...declaredIn(scope).keys()].filter((name) => usedNames.has(name));
    const getters = names.map((name) => `get ${name}() { return ${name}; }`);
    const opening = `${probeOf(scope, id, outerIds)} const $scope${id} = { ${getters.join(', ')} };`;
    const inner = [...outerIds, id];
    if (body === scope || (ts.isBlock(body) && isFunction(scope))) {
      const { statements } = body as ts.Block;
      insert(ts.isSourceFile(body) ? (statements[0]?.getStart() ?? body.end) : statements.pos, opening);
      for (const statement of statements) visit(statement, inner);
    } else {
      insert(body.getStart(), `{ ${opening} ${isFunction(scope) ? 'return ' : ''}`);
      visit(body, inner);
      insert(body.end, '}');
    }
  };

  enter(file, file, []);
  return probed + text.slice(copiedTo);
}

/** Where the variables of a scope can be read from. */
function bodyOf(node: ts.Node): ts.Node | undefined {
  if (isFunction(node)) return node.body;
  if (ts.isCatchClause(node)) return node.block;
  return ts.isIterationStatement(node, false) ? node.statement : undefined;
}

function probeOf(scope: ts.Node, id: number, scopeIds: readonly number[]): string {
  if (!isFunction(scope) || ts.isConstructorDeclaration(scope)) return '';
  const inherited = new Set<string>();
  const findSuper = (node: ts.Node): void => {
    if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
      const { expression, name } = node.expression;
      if (expression.kind === ts.SyntaxKind.SuperKeyword) inherited.add(`${name.text}: super.${name.text}`);
    }
    if (!isFunction(node)) ts.forEachChild(node, findSuper);
  };
  findSuper(scope.body);
  const scopes = scopeIds.map((scopeId) => `[${scopeId}, $scope${scopeId}]`);
  return `if (globalThis.${FLAG}) return [${id}, this, [${scopes}], { ${[...inherited]} }];`;
}

/** The names that are used outside types and imports. A getter for an imported type would not load. */
function valueNames(file: ts.SourceFile): Set<string> {
  const names = new Set<string>();
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) names.add(node.text);
    const isType = ts.isTypeNode(node) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
    if (!isType && !ts.isImportDeclaration(node) && !ts.isExportDeclaration(node))
      ts.forEachChild(node, visit);
  };
  visit(file);
  return names;
}

/** Stands for every argument of a probe, so that no default is worked out and every pattern can be unpacked. */
const ANYTHING: object = new Proxy(
  {},
  { get: (_, key) => (key === Symbol.iterator ? () => ARGUMENTS.values() : ANYTHING) },
);
const ARGUMENTS = Array<object>(MAX_PARAMETERS).fill(ANYTHING);

/** Nothing for a function whose source is not at hand, or which is a class, a generator or `async`. */
export function closureOf(target: object): Closure | undefined {
  if (!closures.has(target)) closures.set(target, probe(target));
  return closures.get(target);
}

const closures = new WeakMap<object, Closure | undefined>();

function probe(target: object): Closure | undefined {
  const source = Function.prototype.toString.call(target);
  const isPlain = !types.isAsyncFunction(target) && !types.isGeneratorFunction(target);
  if (!isPlain || /^class\b/.test(source) || !source.includes(FLAG)) return undefined;
  Reflect.set(globalThis, FLAG, true);
  try {
    const [id, self, scopes, inherited] = Reflect.apply(target as () => never, ANYTHING, ARGUMENTS);
    const entries = (scopes as [number, object][]).map(
      ([scopeId, scope]) => [nodes[scopeId], scope] as const,
    );
    return { node: nodes[id] as Closure['node'], self, scopes: new Map(entries), inherited };
  } finally {
    Reflect.deleteProperty(globalThis, FLAG);
  }
}
