import { type Class, type Expression, type Node, type Pattern, type Program, parse } from 'acorn';

/**
 * A strategy's top level runs afresh for each maze. If that made new classes each time, the engine would soon stop
 * optimising the code that uses them, and the strategy would run several times slower.
 *
 * This turns a bundle into the body of a generator that runs the top level once for each `next`. Every variable starts
 * afresh, but the classes and functions stay those of the first time. It yields them, so that the caller can check that
 * they hold no state of their own. The result is undefined for a bundle with a class that may hide state.
 */
export function keepingClasses(code: string): string | undefined {
  let body: Program['body'];
  try {
    body = parse(code, { ecmaVersion: 'latest' }).body;
  } catch {
    // Node may know syntax that the parser does not, and the plain bundle is only slower.
    return undefined;
  }
  const functions: string[] = [];
  const classes: string[] = [];
  const variables: string[] = [];
  let rewritten = code;
  for (const statement of body) {
    if (statement.type === 'ClassDeclaration') return undefined;
    if (statement.type === 'FunctionDeclaration') functions.push(statement.id.name);
    if (statement.type !== 'VariableDeclaration') continue;
    // esbuild makes every top-level variable of a module a `var`, and so one that all passes of the loop share.
    if (statement.kind !== 'var') return undefined;
    const [{ id, init }, ...others] = statement.declarations;
    if (id.type !== 'Identifier' || init?.type !== 'ClassExpression' || others.length > 0) {
      variables.push(...statement.declarations.flatMap((declarator) => namesIn(declarator.id)));
      continue;
    }
    if (!isPlain(init, classes)) return undefined;
    classes.push(id.name);
    // The text keeps its length, so that the source map still fits.
    const assignment = `${id.name} ??=`.padEnd(init.start - statement.start);
    rewritten = rewritten.slice(0, statement.start) + assignment + rewritten.slice(init.start);
  }
  const declarations = `var ${['$$functions', '$$kept', ...classes].join()};`;
  const reset = `${[...variables, 'void 0'].join('=')}; [${functions}] = $$functions ??= [${functions}];`;
  const kept = `$$kept ??= () => [${[...functions, ...classes]}];`;
  return `"use strict"; ${declarations} return (function* () { for (;;) { ${reset} ${kept} ${rewritten}\n;yield $$kept; } }).call(this);`;
}

/** Whether the class is the same each time that it is defined, and all of its own state can be seen from outside. */
function isPlain({ superClass, body }: Class, earlierClasses: readonly string[]): boolean {
  const isFixed = (parent: Expression): boolean =>
    parent.type === 'Identifier'
      ? earlierClasses.includes(parent.name) || parent.name in globalThis
      : parent.type === 'MemberExpression' && nameOf(parent.object).startsWith('import_');
  return (
    (!superClass || isFixed(superClass)) &&
    body.body.every((member) => {
      if (member.type === 'StaticBlock') return false;
      if (member.computed)
        return member.key.type === 'MemberExpression' && nameOf(member.key.object) === 'Symbol';
      if (member.type !== 'PropertyDefinition' || !member.static) return true;
      return member.key.type !== 'PrivateIdentifier' && member.value?.type === 'Literal';
    })
  );
}

function nameOf(node: Node): string {
  return 'name' in node ? String(node.name) : '';
}

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => namesIn(part.type === 'Property' ? part.value : part));
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}
