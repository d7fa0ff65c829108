import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/** The `define` option of a build that takes this package's source. */
export function bundledGuest(): { BUNDLED_GUEST: string } {
  const { outputFiles } = buildSync({
    absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
    entryPoints: ['src/guest/main.ts'],
    alias: { '@buildloop/core': './src/guest/bare-error.ts' },
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node20',
    tsconfigRaw: {},
    write: false,
  });
  return { BUNDLED_GUEST: JSON.stringify(outputFiles[0]?.text) };
}
