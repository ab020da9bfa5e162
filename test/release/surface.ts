import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { fullName } from '../support/program.ts';

// What a program can rely on, one fact to a line. Each release's lines are kept under test/samples.

/** Users write these themselves, so a new member that they must give would break their code. */
const WRITTEN_BY_USERS =
  /^(Abilities|Course|Hal|Maze|MazeRecipe|Profile|SimulatedDevice|Strategy|\w+Options)$/;

export function commandFacts(leaves) {
  const choices = (name, { argChoices = [] }) => argChoices.map((choice) => `${name} = ${choice}`);
  return leaves.flatMap((command) => {
    const name = fullName(command);
    return [
      `${name} needs ${command.registeredArguments.filter(({ required }) => required).length} arguments`,
      ...command.registeredArguments.flatMap((argument, at) => [
        `${name} argument ${at + 1}`,
        ...choices(`${name} argument ${at + 1}`, argument),
      ]),
      ...command.options.flatMap((option) =>
        [option.long, option.short]
          .filter(Boolean)
          .flatMap((flag) => [
            `${name} ${flag}${option.required ? ' VALUE' : ''}`,
            ...choices(`${name} ${flag}`, option),
          ]),
      ),
    ];
  });
}

export function exportFacts(root) {
  const entries = ['index.ts', 'hardware.ts'];
  const { compilerOptions } = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));
  const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, root);
  const program = ts.createProgram(
    entries.map((entry) => join(root, entry)),
    options,
  );
  const checker = program.getTypeChecker();
  const isPublic = ({ declarations: [declaration] = [] }) =>
    declaration &&
    !declaration.getSourceFile().fileName.includes('node_modules') &&
    !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier);
  return entries.flatMap((entry) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(join(root, entry))))
      .flatMap((alias) => {
        const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
        const name = `${entry} ${alias.name}`;
        const facts = [];
        if (symbol.flags & ts.SymbolFlags.Value) {
          const type = checker.getTypeOfSymbol(symbol);
          facts.push(`${name} is a value${type.isNumberLiteral() ? ` of ${type.value}` : ''}`);
        }
        if (!(symbol.flags & ts.SymbolFlags.Type)) return facts;
        const members = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)).filter(isPublic);
        const needed = members
          .filter(({ flags }) => !(flags & ts.SymbolFlags.Optional))
          .map((member) => member.name);
        return [
          ...facts,
          `${name} is a type`,
          ...members.map((member) => `${name}.${member.name}`),
          ...(WRITTEN_BY_USERS.test(alias.name) ? [`${name} needs only {${needed.sort()}}`] : []),
        ];
      }),
  );
}
