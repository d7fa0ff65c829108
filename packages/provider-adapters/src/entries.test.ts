import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import config from '../tsup.config.js';

const root = new URL('..', import.meta.url);
const manifest = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));

const OPTIONAL_PEERS = {
  index: [],
  chat: [],
  mcp: ['@modelcontextprotocol/client'],
  telemetry: ['@opentelemetry/api'],
  tools: [],
};

async function packagesLoadedBy(source: string): Promise<string[]> {
  const { metafile } = await build({
    entryPoints: [source],
    absWorkingDir: fileURLToPath(root),
    // Without the repository's paths, core stays a package.
    tsconfigRaw: {},
    packages: 'external',
    platform: 'node',
    format: 'esm',
    bundle: true,
    metafile: true,
    write: false,
  });
  const paths = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  return [
    ...new Set(paths.filter((path) => !path.startsWith('node:')).map((path) => /^(@[^/]+\/)?[^/]+/.exec(path)[0])),
  ];
}

it.each(Object.entries(config.entry))('exports %s, which needs no optional peer but its own', async (name, source) => {
  expect(manifest.exports[name === 'index' ? '.' : `./${name}`].default).toBe(`./dist/${name}.js`);
  const loaded = await packagesLoadedBy(source);
  const installed = ['@buildloop/core', ...Object.keys(manifest.dependencies)];
  expect(loaded).toContain('@buildloop/core');
  expect(loaded.filter((loadedName) => !installed.includes(loadedName))).toEqual(OPTIONAL_PEERS[name]);
  for (const peer of OPTIONAL_PEERS[name]) expect(manifest.peerDependenciesMeta[peer]).toEqual({ optional: true });
});
