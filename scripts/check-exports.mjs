// Every export must keep working in later releases, so each must be documented, and something must need it.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from './packages.mjs';
import { descriptionOf, EXPORTS, tagOf } from './reference/source.mjs';

const paths = execFileSync('git', ['ls-files', '-zco', '--exclude-standard'], { cwd: ROOT, encoding: 'utf8' }).split(
  '\0',
);
const read = (pattern) =>
  paths
    .filter((path) => pattern.test(path) && existsSync(join(ROOT, path)))
    .map((path) => readFileSync(join(ROOT, path), 'utf8'));

// A type counts as used if the manual names it, in a generated table too, because readers then import it by that name.
const manual = read(/^(README|docs\/(?!architecture).*|(packages|examples)\/[^/]+\/README)\.md$/).join('\n');
const namesInManual = new Set(manual.match(/```.*?```|`[^`\n]+`/gs).flatMap((code) => code.match(/\w+/g) ?? []));

function importsIn(text) {
  const { statements } = ts.createSourceFile('file.tsx', text, ts.ScriptTarget.Latest);
  return statements
    .filter(ts.isImportDeclaration)
    .flatMap(({ moduleSpecifier, importClause }) =>
      (importClause?.namedBindings?.elements ?? []).map(
        ({ name, propertyName = name }) => `${moduleSpecifier.text} ${propertyName.text}`,
      ),
    );
}
const imported = new Set(read(/^(examples\/.*|packages\/[^/]+\/src\/.*(?<!\.test))\.tsx?$/).flatMap(importsIn));

function problemWith({ specifier, name, symbol, isValue }) {
  if (!namesInManual.has(name) && !imported.has(`${specifier} ${name}`))
    return 'is used by no doc, example or package. Document it, or stop exporting it';
  if (!descriptionOf(symbol)) return 'has no doc comment';
  const isCallable = symbol.flags & (ts.SymbolFlags.Function | ts.SymbolFlags.Class);
  if (isValue && isCallable && !tagOf(symbol, 'example')) return 'has no @example';
}

for (const exported of EXPORTS) {
  const problem = problemWith(exported);
  if (!problem) continue;
  console.error(`${exported.name}, from ${exported.specifier}, ${problem}.`);
  process.exitCode = 1;
}
