import ts from 'typescript';

/** Which declaration a name stands for, by JavaScript's rules of scope. */
export interface Binding {
  readonly scope: ts.Node;
  /** The name where it is declared. */
  readonly declaration: ts.Identifier;
}

const namesByScope = new WeakMap<ts.Node, Map<string, ts.Identifier>>();

/** The function, block, loop or file and what it declares, or nothing for a global such as `Math`. */
export function bindingOf(name: ts.Identifier): Binding | undefined {
  for (let scope: ts.Node | undefined = name.parent; scope; scope = scope.parent) {
    const declaration = declaredIn(scope).get(name.text);
    if (declaration) return { scope, declaration };
  }
  return undefined;
}

export function declaredIn(scope: ts.Node): ReadonlyMap<string, ts.Identifier> {
  const names = namesByScope.get(scope) ?? new Map(namesOf(scope).map((name) => [name.text, name]));
  namesByScope.set(scope, names);
  return names;
}

export function isFunction(node: ts.Node): node is ts.FunctionLikeDeclaration & { body: ts.ConciseBody } {
  return ts.isFunctionLike(node) && 'body' in node && node.body !== undefined;
}

export function isVar(list: ts.VariableDeclarationList): boolean {
  return (list.flags & ts.NodeFlags.BlockScoped) === 0;
}

/** Whether other files can import the variable. */
export function isExported({ scope, declaration }: Binding): boolean {
  if (ts.getCombinedModifierFlags(declaration.parent as ts.Declaration) & ts.ModifierFlags.Export)
    return true;
  const exportsIt = (node: ts.Node): boolean | undefined =>
    ts.isExportSpecifier(node)
      ? (node.propertyName ?? node.name).text === declaration.text
      : ts.forEachChild(node, exportsIt);
  return ts.isSourceFile(scope) && scope.statements.filter(ts.isExportDeclaration).some(exportsIt);
}

function namesOf(scope: ts.Node): ts.Identifier[] {
  if (isFunction(scope)) {
    const ownName = ts.isFunctionExpression(scope) && scope.name ? [scope.name] : [];
    const parameters = scope.parameters.flatMap(({ name }) => namesIn(name));
    const body = ts.isBlock(scope.body) ? scope.body.statements.flatMap(declaredBy) : [];
    // A `var` that repeats a parameter's name is that parameter.
    return [...ownName, ...varsIn(scope.body), ...parameters, ...body].filter(({ text }) => text !== 'this');
  }
  if (ts.isSourceFile(scope) || ts.isModuleBlock(scope))
    return [...varsIn(scope), ...scope.statements.flatMap(declaredBy)];
  if (ts.isBlock(scope)) return isFunction(scope.parent) ? [] : scope.statements.flatMap(declaredBy);
  if (ts.isCaseBlock(scope)) return scope.clauses.flatMap(({ statements }) => statements.flatMap(declaredBy));
  if (ts.isForStatement(scope) || ts.isForOfStatement(scope) || ts.isForInStatement(scope))
    return scope.initializer ? declaredBy(scope.initializer) : [];
  if (ts.isCatchClause(scope) && scope.variableDeclaration) return namesIn(scope.variableDeclaration.name);
  return ts.isClassExpression(scope) && scope.name ? [scope.name] : [];
}

function declaredBy(node: ts.Node): ts.Identifier[] {
  if (ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Ambient) return [];
  if (ts.isVariableStatement(node)) return declaredBy(node.declarationList);
  if (ts.isVariableDeclarationList(node))
    return isVar(node) ? [] : node.declarations.flatMap(({ name }) => namesIn(name));
  if (ts.isImportDeclaration(node)) {
    const { name, namedBindings: named } = node.importClause ?? {};
    const others = !named ? [] : ts.isNamedImports(named) ? named.elements : [named];
    return [...(name ? [name] : []), ...others.map((imported) => imported.name)];
  }
  const isNamed =
    ts.isFunctionDeclaration(node) ||
    ts.isClassDeclaration(node) ||
    ts.isEnumDeclaration(node) ||
    ts.isModuleDeclaration(node) ||
    ts.isImportEqualsDeclaration(node);
  return isNamed && node.name && ts.isIdentifier(node.name) ? [node.name] : [];
}

function varsIn(node: ts.Node): ts.Identifier[] {
  if (ts.isVariableDeclarationList(node) && isVar(node))
    return node.declarations.flatMap(({ name }) => namesIn(name));
  const names: ts.Identifier[] = [];
  ts.forEachChild(node, (child) => {
    if (!ts.isFunctionLike(child) && !ts.isExpression(child)) names.push(...varsIn(child));
  });
  return names;
}

function namesIn(name: ts.BindingName): ts.Identifier[] {
  if (ts.isIdentifier(name)) return [name];
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? namesIn(element.name) : []));
}
