import { readFileSync } from 'node:fs';

const { dependencies } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));
/** The root's tests and scripts import these themselves. */
const USED_AT_ROOT = ['@babel/parser', 'fflate', 'ws', 'zod'];

export default {
  // Apps that are copied into sandboxes.
  ignore: ['packages/core/templates/**', 'examples/playground/samples/**'],
  // The benchmarks have a manifest of their own.
  ignoreIssues: { 'bench/**': ['unlisted'] },
  ignoreBinaries: ['flock', 'initdb', 'bwrap', 'openssl', 'unshare'],
  workspaces: {
    '.': {
      entry: ['bench/*.mjs', 'bench/*/{server,worker,*-server}.mjs', 'bench/loop/drivers/*.mjs'],
      ignoreDependencies: [
        // For the root's bundle. A test holds them equal to the packages' own, which are checked here.
        ...Object.keys(dependencies).filter((name) => !USED_AT_ROOT.includes(name)),
        // The root's bundle builds core's sandbox programs, which hold it.
        'dotenv-expand',
        // The root's bundle has the React package's types.
        '@types/react',
        // Tests run these by their paths.
        '@arethetypeswrong/cli',
        'publint',
      ],
    },
    'packages/core': {
      entry: [
        'src/{,client/,testing/}index.ts',
        'src/stacks/{revision/page,*/server/{main,preload,api-worker,warm-cache,move-assets}}.ts',
        'src/stacks/release/*-server.ts',
      ],
    },
    'packages/browser-check': { entry: ['src/index.ts', 'src/in-page/main.ts'] },
    'packages/databases': { entry: ['src/index.ts', 'src/local/pglite-main.ts'] },
    'packages/server': { entry: ['src/index.ts', 'src/preview/frame-page.ts'] },
    'packages/sandbox-e2b': { entry: ['src/index.ts', 'test/stand-in/envd.mjs'] },
    'packages/sandbox-kit': { entry: ['src/index.ts', 'src/guest/{main,bare-error}.ts', 'src/tunnel/main.ts'] },
  },
};
