// Type-checks the code samples in the Markdown and in `@example` comments, and follows the Markdown's relative links.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import GithubSlugger from 'github-slugger';
import { fromMarkdown } from 'mdast-util-from-markdown';
import ts from 'typescript';

const REPOSITORY = fileURLToPath(new URL('..', import.meta.url));
const FREE_NAMES = join(REPOSITORY, 'scripts', 'doc-samples.d.ts');
const EXTENSIONS = { ts: 'ts', typescript: 'ts', tsx: 'tsx', js: 'js', javascript: 'js', mjs: 'js', jsx: 'jsx' };
/** Any other language is refused, so that a slip in its name cannot leave a sample unchecked. */
const NOT_CODE = ['sh', 'json', 'yaml', 'css', 'html', 'mermaid', 'text'];

const inside = (folder) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []);
const under = (folder) =>
  existsSync(folder) ? readdirSync(folder, { recursive: true }).map((name) => join(folder, name)) : [];
const projectsIn = (root) => ['packages', 'examples'].flatMap((group) => inside(join(root, group)));
const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
const nodesOf = (page) => flatten(fromMarkdown(readFileSync(page, 'utf8')));

function report(page, line, problem) {
  console.error(`${page}:${line}: ${problem}`);
  process.exitCode = 1;
}

function anchorsOf(page) {
  const slugger = new GithubSlugger();
  const headings = nodesOf(page).filter(({ type }) => type === 'heading');
  return headings.map((heading) => slugger.slug(flatten(heading).reduce((text, { value = '' }) => text + value, '')));
}

function checkLink(page, { url, position }) {
  if (/^[a-z][a-z\d+.-]*:/i.test(url)) return;
  const [path, anchor] = url.split('#').map(decodeURIComponent);
  const target = path ? join(dirname(page), path) : page;
  if (existsSync(target) && (!anchor || (target.endsWith('.md') && anchorsOf(target).includes(anchor)))) return;
  report(page, position.start.line, `The link to ${url} leads nowhere.`);
}

/** Adds a block as a file that exists only in memory. One named as in "ts app.ts" can be imported by the others. */
function addSample(samples, page, { lang, meta, value, position }) {
  const { line } = position.start;
  if (NOT_CODE.includes(lang)) return;
  if (!Object.hasOwn(EXTENSIONS, lang)) {
    return report(page, line, `Mark the block as one of: ${[...Object.keys(EXTENSIONS), ...NOT_CODE].join(', ')}.`);
  }
  const file = join(REPOSITORY, meta ? join(dirname(page), meta) : `${page}.${line}.${EXTENSIONS[lang]}`);
  if (!file.endsWith(`.${EXTENSIONS[lang]}`) || samples.has(file)) {
    return report(page, line, `${meta} must be a .${EXTENSIONS[lang]} file name that no other sample has.`);
  }
  samples.set(file, { page, line, code: value });
}

/** Adds the block of each `@example` in a source file. */
function addExamples(samples, file) {
  const source = readFileSync(file, 'utf8');
  for (const { 0: example, index } of source.matchAll(/(?<=\* )@example\b.*?(?=\* @\w|\*\/)/gs)) {
    const line = source.slice(0, index).split('\n').length;
    // The blank lines keep each block's line number.
    const markdown = '\n'.repeat(line - 1) + example.replace(/^ *\* ?/gm, '');
    const blocks = flatten(fromMarkdown(markdown)).filter(({ type }) => type === 'code');
    if (blocks.length === 0) report(file, line, 'Put the example in a fenced block, so that it is checked.');
    for (const block of blocks) addSample(samples, file, block);
  }
}

function programOf(samples) {
  const { config } = ts.readConfigFile(join(REPOSITORY, 'tsconfig.json'), ts.sys.readFile);
  const options = {
    ...ts.parseJsonConfigFileContent(config, ts.sys, REPOSITORY, undefined, join(REPOSITORY, 'tsconfig.json')).options,
    allowJs: true,
    checkJs: true,
    lib: ['lib.es2024.d.ts', 'lib.dom.d.ts'],
    jsx: ts.JsxEmit.ReactJSX,
    declaration: false,
    isolatedDeclarations: false,
    // It would pass over the free names too. Only those and the samples are asked about.
    skipLibCheck: false,
  };
  const host = ts.createCompilerHost(options);
  host.fileExists = (file) => samples.has(file) || ts.sys.fileExists(file);
  host.readFile = (file) => samples.get(file)?.code ?? ts.sys.readFile(file);

  // A sample may import any library that some project of the workspace has.
  const borrowers = projectsIn(REPOSITORY).map((project) => join(project, 'index.ts'));
  const cache = ts.createModuleResolutionCache(REPOSITORY, host.getCanonicalFileName, options);
  host.resolveModuleNameLiterals = (literals, file, _reference, _options, source) =>
    literals.map((literal) => {
      const mode = ts.getModeForUsageLocation(source, literal, options);
      const places = samples.has(file) && !literal.text.startsWith('.') ? [file, ...borrowers] : [file];
      const found = places.map((from) =>
        ts.resolveModuleName(literal.text, from, options, host, cache, undefined, mode),
      );
      return found.find(({ resolvedModule }) => /ts$/.test(resolvedModule?.extension)) ?? found[0];
    });
  return ts.createProgram([FREE_NAMES, ...samples.keys()], options, host);
}

/** The ways in which a sample could pass without being checked. */
function escapesIn(source, checker) {
  const found = [...source.text.matchAll(/@ts-(ignore|nocheck|expect-error)/g)].map(({ 0: comment, index }) => ({
    start: index,
    messageText: `A sample may not use ${comment}.`,
  }));
  (function visit(node) {
    const isNamed = ts.isIdentifier(node) && node.parent.name === node;
    const isDeclared =
      isNamed && [ts.isVariableDeclaration, ts.isParameter, ts.isBindingElement].some((is) => is(node.parent));
    if (
      node.kind === ts.SyntaxKind.AnyKeyword ||
      (isDeclared && checker.getTypeAtLocation(node) === checker.getAnyType())
    ) {
      found.push({ start: node.getStart(source), messageText: 'A sample may not have the type any.' });
    }
    ts.forEachChild(node, visit);
  })(source);
  return found;
}

function checkSamples(samples) {
  const program = programOf(samples);
  for (const [file, { page, line }] of [[FREE_NAMES, { page: FREE_NAMES, line: 0 }], ...samples]) {
    const source = program.getSourceFile(file);
    const errors = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
    for (const { start, messageText } of [...errors, ...escapesIn(source, program.getTypeChecker())]) {
      const { line: offset } = source.getLineAndCharacterOfPosition(start);
      report(page, line + 1 + offset, ts.flattenDiagnosticMessageText(messageText, '\n'));
    }
  }
}

process.chdir(resolve(process.argv[2] ?? REPOSITORY));
const pages = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...under('docs'),
  ...projectsIn('.').map((at) => join(at, 'README.md')),
];
const samples = new Map();
for (const page of pages.filter((path) => path.endsWith('.md') && existsSync(path))) {
  for (const node of nodesOf(page)) {
    if (node.type === 'code') addSample(samples, page, node);
    else if (node.url !== undefined) checkLink(page, node);
  }
}
const sources = inside('packages').flatMap((at) => under(join(at, 'src')));
for (const file of sources.filter((path) => /(?<!\.test)\.tsx?$/.test(path))) addExamples(samples, file);
checkSamples(samples);
