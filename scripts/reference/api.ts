// Each entry's functions, and the methods of the classes that those lead to, with their comments.

import { join } from 'node:path';
import ts from 'typescript';
import { apiEntries, root } from '../dist.ts';
import { code, page, table } from './markdown.ts';

/** SQL's generated jobs import it. Users do not. */
const INTERNAL_ENTRY = 'sql-job';

export function apiPage(): string {
  const entries = Object.entries(apiEntries).filter(([name]) => name !== INTERNAL_ENTRY);
  const program = ownSource(entries.map(([, file]) => join(root, file)));
  const reader = new ApiReader(program.getTypeChecker());
  return page(
    'API',
    'What each entry exports. [The manual](../README.md) explains it, and your editor shows the types and each option.',
    ...entries.flatMap(([name, file]) => [
      `## ${name === 'index' ? 'millrace' : `millrace/${name}`}`,
      ...reader.describeEntry(program.getSourceFile(join(root, file))!),
    ]),
  );
}

/** Names and comments need no library's types, which would take most of the time. */
function ownSource(files: readonly string[]): ts.Program {
  const options = { noLib: true, types: [], module: ts.ModuleKind.Preserve, allowImportingTsExtensions: true };
  const host = ts.createCompilerHost(options);
  host.resolveModuleNameLiterals = (names, from) =>
    names.map(({ text }) =>
      /^(\.|@millrace\/)/.test(text) ? ts.resolveModuleName(text, from, options, host) : { resolvedModule: undefined },
    );
  return ts.createProgram(files, options, host);
}

class ApiReader {
  private readonly checker: ts.TypeChecker;
  /** Those that have been met. The ones from `described` on have no section yet. */
  private readonly classes: ts.ClassDeclaration[] = [];
  private described = 0;

  constructor(checker: ts.TypeChecker) {
    this.checker = checker;
  }

  describeEntry(file: ts.SourceFile): string[] {
    const exported = this.checker.getExportsOfModule(this.checker.getSymbolAtLocation(file)!);
    const rows: string[][] = [];
    const types: string[] = [];
    for (const alias of exported.sort((a, b) => a.name.localeCompare(b.name, 'en'))) {
      const declaration = this.declarationOf(alias);
      if (!declaration) types.push(code(alias.name));
      else if (ts.isClassDeclaration(declaration)) this.meet(declaration);
      else rows.push(this.row(alias.name, declaration));
    }
    const parts = [table(['Export', 'Gives', 'Notes'], rows), types.length > 0 ? `Types: ${types.join(', ')}.` : ''];
    while (this.described < this.classes.length) parts.push(...this.describeClass(this.classes[this.described++]));
    return parts;
  }

  private describeClass(declaration: ts.ClassDeclaration): string[] {
    const bases = (declaration.heritageClauses ?? []).flatMap(({ types }) => types);
    const inherited = bases.flatMap(({ expression }) => this.meetNamed(expression) ?? []);
    const byName = new Map<string, string[]>();
    for (const member of declaration.members) {
      if (!member.name || !ts.isIdentifier(member.name) || !isForUsers(member)) continue;
      const isStatic = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static;
      const name = `${isStatic ? `${declaration.name!.text}.` : ''}${member.name.text}`;
      // Of overloads, the first stands for all.
      if (!byName.has(name)) byName.set(name, this.row(name, member));
    }
    const also = inherited.map((name) => `It also has the members of ${code(name)}.`);
    return [
      `### ${declaration.name!.text}`,
      [commentOf(declaration), ...also].join(' ').trim(),
      table(['Member', 'Gives', 'Notes'], [...byName.values()]),
    ];
  }

  private row(name: string, declaration: ts.Declaration): string[] {
    const { type } = declaration as ts.HasType;
    const isCalled = ts.isFunctionDeclaration(declaration) || ts.isMethodDeclaration(declaration);
    if (type) this.meetAllIn(type);
    const usage = isCalled ? `${name}(${declaration.parameters.map(usageOf).join(', ')})` : name;
    return [code(usage), type ? code(type.getText()) : '', commentOf(declaration)];
  }

  private meetAllIn(type: ts.Node): void {
    if (ts.isTypeReferenceNode(type)) this.meetNamed(type.typeName);
    type.forEachChild((part) => this.meetAllIn(part));
  }

  /** Gives the name if it is that of a class. */
  private meetNamed(name: ts.Node): string | undefined {
    const symbol = this.checker.getSymbolAtLocation(name);
    const declaration = symbol && this.declarationOf(symbol);
    if (!declaration || !ts.isClassDeclaration(declaration)) return undefined;
    this.meet(declaration);
    return declaration.name!.text;
  }

  private meet(declaration: ts.ClassDeclaration): void {
    if (!this.classes.includes(declaration)) this.classes.push(declaration);
  }

  /** Undefined for what is only a type. */
  private declarationOf(symbol: ts.Symbol): ts.Declaration | undefined {
    return (symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol).valueDeclaration;
  }
}

function usageOf({ name, dotDotDotToken, questionToken, initializer }: ts.ParameterDeclaration): string {
  const text = ts.isIdentifier(name) ? name.text : 'options';
  return `${dotDotDotToken ? '...' : ''}${text}${questionToken || initializer ? '?' : ''}`;
}

function isForUsers(member: ts.ClassElement): boolean {
  const isHidden = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  return !isHidden && !commentOf(member).startsWith('For libraries');
}

/** The first paragraph. */
function commentOf(node: ts.Node): string {
  const comment = ts.getJSDocCommentsAndTags(node).find(ts.isJSDoc)?.comment;
  return (ts.getTextOfJSDocComment(comment) ?? '').split('\n\n')[0].replace(/\s+/g, ' ');
}
