// Builds a project's server into the folder that it is given, so that Node can run it there with nothing installed.
// The server layer's packages are bundled, which is what lets a site wake quickly. Any other is copied whole, since it may
// have a binary or read its own files.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { build, type Plugin } from 'vite';
import { SERVER_FOLDER } from './layout.js';

const BUNDLED = ['@hono/node-server', 'better-auth', 'hono', 'nodemailer', 'pg', 'zod'];
const CODE = /\.[cm]?[jt]sx?$/;
const NEVER_RUN = /\.(?:map|d\.[cm]?ts)$/;

interface Manifest {
  dependencies?: object;
  optionalDependencies?: object;
  peerDependencies?: object;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

const folder = resolve(process.argv[1] as string);
const manifestIn = (path: string): Manifest =>
  JSON.parse(new TextDecoder().decode(readFileSync(join(path, 'package.json'))));

/** The folder in which Node would find a package, from another's. */
function locate(name: string, from: string): string | undefined {
  const path = join(from, 'node_modules', name);
  if (existsSync(join(path, 'package.json'))) return path;
  return from === '.' ? undefined : locate(name, dirname(from));
}

/** The folders of some packages, and of all that those need. */
function withDependencies(names: Iterable<string>): Set<string> {
  const found = new Set([...names].flatMap((name) => locate(name, '.') ?? []));
  for (const path of found) {
    const { dependencies, optionalDependencies, peerDependencies = {}, peerDependenciesMeta } = manifestIn(path);
    // An optional peer may be a compiler. It is copied only if it is the layer's, or the server imports it too.
    const peers = Object.keys(peerDependencies).filter(
      (name) => !peerDependenciesMeta?.[name]?.optional || BUNDLED.includes(name),
    );
    for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]) {
      const needed = locate(name, path);
      if (needed) found.add(needed);
    }
  }
  return found;
}

/** Gives the packages that it has left to be imported. */
async function bundle(inside: string[]): Promise<Set<string>> {
  const imported = new Set<string>();
  const externals: Plugin = {
    name: 'externals',
    enforce: 'pre',
    resolveId(id, importer) {
      const name = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(id)?.[0] ?? '';
      const isInside = inside.includes(name) || relative('.', importer ?? '.').includes('node_modules/');
      if (!name || !importer || isInside || isBuiltin(id) || !locate(name, '.')) return undefined;
      imported.add(name);
      return { id, external: true };
    },
  };
  const outDir = join(folder, SERVER_FOLDER);
  await build({
    logLevel: 'error',
    publicDir: false,
    plugins: [externals],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      outDir,
      emptyOutDir: true,
      sourcemap: true,
      rollupOptions: {
        input: { main: 'server/main.ts', app: 'server/app.ts' },
        preserveEntrySignatures: 'allow-extension',
        output: {
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          sourcemapExcludeSources: true,
          // So that an error names server/routes.ts, wherever the build is run.
          sourcemapPathTransform: (source) => relative(SERVER_FOLDER, resolve(outDir, source)),
        },
      },
    },
  });
  return imported;
}

let copied = withDependencies(await bundle(BUNDLED));
// A copied package and the app must share one Hono or zod, or neither would know the other's errors.
const unshared = BUNDLED.filter((name) => !copied.has(join('node_modules', name)));
if (unshared.length < BUNDLED.length) copied = withDependencies(await bundle(unshared));

for (const path of copied) {
  const filter = (file: string): boolean => basename(file) !== 'node_modules' && !NEVER_RUN.test(file);
  cpSync(path, join(folder, path), { recursive: true, dereference: true, filter });
}
// Migrations, and any template or data that the server reads.
cpSync('server', join(folder, 'server'), {
  recursive: true,
  dereference: true,
  filter: (file) => file !== SERVER_FOLDER && !CODE.test(file) && !/^\.|^node_modules$/.test(basename(file)),
});
const start = `NODE_ENV=production node --enable-source-maps ${SERVER_FOLDER}/main.js`;
writeFileSync(join(folder, 'package.json'), `${JSON.stringify({ type: 'module', scripts: { start } }, null, 2)}\n`);
