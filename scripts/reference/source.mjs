// Reads the public API's declarations and doc comments from the packages' source.
import { join } from 'node:path';
import ts from 'typescript';
import { ENTRIES, ROOT } from '../packages.mjs';

const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT, undefined, join(ROOT, 'tsconfig.json'));
const program = ts.createProgram(
  ENTRIES.map(({ source }) => source),
  { ...options, jsx: ts.JsxEmit.ReactJSX, lib: ['lib.es2024.d.ts', 'lib.dom.d.ts'] },
);
const checker = program.getTypeChecker();

const exportsOf = (file) =>
  checker.getExportsOfModule(checker.getSymbolAtLocation(file)).map((exported) => ({
    name: exported.name,
    isValue: !exported.declarations.some(ts.isTypeOnlyExportDeclaration),
    symbol: exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported,
  }));

/** Every public export, as `{ specifier, name, isValue, symbol }`. */
export const EXPORTS = ENTRIES.flatMap(({ specifier, source }) =>
  exportsOf(program.getSourceFile(source)).map((exported) => ({ specifier, ...exported })),
);

/** Finds a type by its name. One that is not public must be the only one of that name in the packages. */
function symbolNamed(name) {
  const isIt = (exported) => exported.name === name;
  const ours = program.getSourceFiles().filter((file) => !program.isSourceFileFromExternalLibrary(file));
  const candidates = EXPORTS.some(isIt) ? EXPORTS : ours.filter(ts.isExternalModule).flatMap(exportsOf);
  const found = new Set(candidates.filter(isIt).map(({ symbol }) => symbol));
  if (found.size !== 1) throw new Error(`The packages export ${found.size} declarations named ${name}, and not one.`);
  return [...found][0];
}

const isOptional = ({ flags }) => Boolean(flags & ts.SymbolFlags.Optional);
const oneLine = (text) => text.replace(/\s+/g, ' ').trim();

export const descriptionOf = (symbol) => oneLine(ts.displayPartsToString(symbol.getDocumentationComment(checker)));

/** The text of a doc comment's tag, such as `defaultValue`. */
export function tagOf(symbol, name) {
  const tag = symbol.getJsDocTags(checker).find((tag) => tag.name === name);
  return tag && ts.displayPartsToString(tag.text);
}

/** A node as it is written, on one line and without comments. */
function written(node) {
  const printer = ts.createPrinter({ removeComments: true });
  return oneLine(printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())).replace(/; }/g, ' }');
}

function describeMember(symbol) {
  const [declaration] = symbol.declarations;
  const isMethod = ts.isFunctionLike(declaration);
  const type = declaration.type ? written(declaration.type) : checker.typeToString(checker.getTypeOfSymbol(symbol));
  return {
    name: symbol.name,
    declaration,
    isOptional: isOptional(symbol),
    parameters: isMethod ? declaration.parameters.map(describeParameter) : undefined,
    type,
    description: descriptionOf(symbol),
    defaultValue: oneLine(tagOf(symbol, 'defaultValue') ?? ''),
  };
}

const fieldNames = (type) =>
  checker
    .getPropertiesOfType(type)
    .toSorted((a, b) => isOptional(a) - isOptional(b))
    .map((field) => field.name + (isOptional(field) ? '?' : ''));

function describeParameter(parameter) {
  const type = checker.getNonNullableType(checker.getTypeAtLocation(parameter));
  const isRecord = (type.flags & ts.TypeFlags.Object || type.isIntersection()) && !checker.isArrayLikeType(type);
  const fields = isRecord ? fieldNames(type) : [];
  const optional = checker.isOptionalParameter(parameter) && fields.length === 0 ? '?' : '';
  return {
    declared: `${written(parameter.name)}${parameter.questionToken ? '?' : ''}: ${written(parameter.type)}`,
    /** With an options object spelled out, as in `{ projectId, prompt }`. */
    spelledOut: (fields.length > 0 ? `{ ${fields.join(', ')} }` : written(parameter.name)) + optional,
  };
}

/** The public properties and methods of an interface, a class or an object type, inherited ones included. */
export function membersOf(name) {
  const isPublic = ({ declarations: [declaration] }) =>
    !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Private) &&
    !program.isSourceFileDefaultLibrary(declaration.getSourceFile());
  const type = checker.getDeclaredTypeOfSymbol(symbolNamed(name));
  return checker.getPropertiesOfType(type).filter(isPublic).map(describeMember);
}

/** The members of a union of strings, or of objects with a `type`, each with the comment above it. */
export function variantsOf(name) {
  const { type: union } = symbolNamed(name).declarations[0];
  const { text } = union.getSourceFile();
  return union.types.map((node, index) => {
    // TypeScript attaches no comment to a union's member, since the `|` stands between the two.
    const before = text.slice(union.types[index - 1]?.end ?? union.pos, node.getStart());
    const description = oneLine(/\/\*\*(.*)\*\//s.exec(before)?.[1].replace(/^ *\* /gm, '') ?? '');
    const type = checker.getTypeFromTypeNode(node);
    if (type.isStringLiteral()) return { name: type.value, description };
    const fields = fieldNames(type).filter((field) => field !== 'type');
    return { name: checker.getTypeOfSymbol(type.getProperty('type')).value, fields, description };
  });
}
