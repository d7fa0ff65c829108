// Checks that imports run one way: down core's layers, and from other packages only to core's public exports.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

/** The folders of core that each one may import directly. It may also import whatever those may. */
const BUILDS_ON = {
  protocol: [],
  async: [],
  text: [],
  'template-folder': [],
  client: ['protocol'],
  ports: ['protocol'],
  log: ['ports', 'async', 'text'],
  model: ['ports', 'async', 'text'],
  context: ['log', 'model'],
  tools: ['secrets'],
  loop: ['context', 'tools'],
  files: ['log'],
  secrets: ['files'],
  data: ['files'],
  git: ['secrets'],
  templates: ['git', 'template-folder'],
  checks: ['tools', 'files'],
  stacks: ['checks', 'templates'],
  live: ['stacks', 'data'],
  gates: ['ports', 'async'],
  run: ['loop', 'live', 'gates'],
  worker: ['run'],
  sites: ['run'],
  exports: ['live'],
  imports: ['stacks'],
  commands: ['worker', 'sites', 'exports', 'imports'],
  memory: ['log'],
  testing: ['live'],
  orchestrator: ['commands', 'memory'],
  index: ['orchestrator'],
};
/** It is not published, so the packages that use it bundle it. */
const BUNDLED = '@buildloop/sandbox-kit';
const IN_SANDBOX = [join('stacks', 'vite', 'server'), join('stacks', 'release')];
const PUBLIC_ENTRY =
  /^@buildloop\/(core\/(client|testing)|react\/styles\.css|provider-adapters\/(chat|mcp|telemetry|tools)|[\w-]+)$/;

const mayImport = (from, to) => from === to || BUILDS_ON[from].some((below) => mayImport(below, to));
const layerOf = (path) => path.split(sep)[0].replace(/\.[jt]s$/, '');

function problemWith(specifier, file, source, declared) {
  const isCore = source === join('packages', 'core', 'src');
  const from = layerOf(file);
  if (isCore && !BUILDS_ON[from]) return `${from} is not a known layer`;
  if (specifier.startsWith('.')) {
    const to = layerOf(relative(source, join(source, dirname(file), specifier)));
    if (to === '..') return "it leaves the package's source";
    return isCore && !mayImport(from, to) ? `${from} may not import ${to}` : undefined;
  }
  if (isCore && from === 'protocol' && specifier !== 'zod') return 'the protocol must be safe in a browser';
  if (isCore && from === 'client' && specifier.startsWith('node:')) return 'the client must be safe in a browser';
  // It runs in a sandbox, on the project's own packages, or on ones that the build bundles.
  if (
    isCore &&
    /^(?:vite|pg|dotenv-expand|@?hono\b.*)$/.test(specifier) &&
    IN_SANDBOX.some((folder) => file.startsWith(folder))
  )
    return undefined;
  if (specifier.startsWith('@buildloop/') && !PUBLIC_ENTRY.test(specifier)) return 'it is not a public export';
  const name = specifier.match(/^(@[^/]+\/)?[^/]+/)[0];
  return specifier.startsWith('node:') || declared.includes(name) ? undefined : 'the package does not declare it';
}

process.chdir(process.argv[2] ?? fileURLToPath(new URL('..', import.meta.url)));
for (const project of ['packages', 'examples'].flatMap((group) =>
  readdirSync(group).map((name) => join(group, name)),
)) {
  const {
    dependencies,
    peerDependencies,
    devDependencies = {},
  } = JSON.parse(readFileSync(join(project, 'package.json'), 'utf8'));
  const declared = Object.keys({ ...dependencies, ...peerDependencies });
  if (BUNDLED in devDependencies) declared.push(BUNDLED);
  const source = join(project, 'src');
  for (const file of readdirSync(source, { recursive: true }).filter((name) => /(?<!\.test)\.tsx?$/.test(name))) {
    for (const { fileName } of ts.preProcessFile(readFileSync(join(source, file), 'utf8')).importedFiles) {
      const problem = problemWith(fileName, file, source, declared);
      if (!problem) continue;
      console.error(`${join(source, file)} imports ${fileName}, but ${problem}.`);
      process.exitCode = 1;
    }
  }
}
