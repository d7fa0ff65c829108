// Bundles the programs that run elsewhere: in a sandbox, or in a preview's page. A build puts each in its source as text.
import { fileURLToPath } from 'node:url';
import { type BuildOptions, buildSync } from 'esbuild';

const IN_PAGE: BuildOptions = { platform: 'browser', format: 'iife', target: 'es2022' };

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles = [] } = buildSync({
    absWorkingDir: fileURLToPath(new URL('packages', import.meta.url)),
    entryPoints: [entry],
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node20',
    tsconfigRaw: {},
    write: false,
    ...options,
  });
  return JSON.stringify(outputFiles[0]?.text.trim());
}

/** The `define` option of a build that takes the source of a package. */
export function programs(): Record<string, string> {
  const define = { REVISION_PAGE_SCRIPT: bundle('core/src/stacks/revision/page.ts', IN_PAGE) };
  // It runs on the project's own packages.
  const apiWorker = bundle('core/src/stacks/vite/server/api-worker.ts', { format: 'esm', packages: 'external' });
  const onVite: BuildOptions = {
    define: { ...define, API_WORKER_PROGRAM: apiWorker },
    format: 'esm',
    external: ['vite'],
  };
  return {
    VITE_PROGRAM: bundle('core/src/stacks/vite/server/main.ts', onVite),
    VITE_WARM_PROGRAM: bundle('core/src/stacks/vite/server/warm-cache.ts', onVite),
    PACK_SERVER_PROGRAM: bundle('core/src/stacks/release/pack-server.ts', { format: 'esm', external: ['vite'] }),
    TRIAL_PROGRAM: bundle('core/src/stacks/release/trial-server.ts', {
      define: { API_WORKER_PROGRAM: apiWorker },
      format: 'esm',
      external: ['vite'],
    }),
    SITE_PROGRAM: bundle('core/src/stacks/release/site-server.ts', { format: 'esm' }),
    SCRIPT_PROGRAM: bundle('core/src/stacks/script/server/main.ts', {
      define: { PRELOAD_PROGRAM: bundle('core/src/stacks/script/server/preload.ts') },
    }),
    TUNNEL_PROGRAM: bundle('sandbox-kit/src/tunnel/main.ts'),
    EXPO_PROGRAM: bundle('core/src/stacks/expo/server/start.ts', { define }),
    EXPO_WARM_PROGRAM: bundle('core/src/stacks/expo/server/warm-cache.ts', { define }),
    EXPO_ASSETS_PROGRAM: bundle('core/src/stacks/expo/server/move-assets.ts'),
    FRAME_SCRIPT: bundle('server/src/preview/frame-page.ts', IN_PAGE),
    PROBE_SCRIPT: bundle('browser-check/src/in-page/main.ts', IN_PAGE),
    PGLITE_PROGRAM: bundle('databases/src/local/pglite-main.ts', { format: 'esm' }),
    BUNDLED_GUEST: bundle('sandbox-kit/src/guest/main.ts', {
      alias: { '@buildloop/core': './sandbox-kit/src/guest/bare-error.ts' },
    }),
  };
}
