import { PACKAGES } from './scripts/packages.mjs';

export default {
  // Apps that are copied into sandboxes.
  ignore: ['packages/core/templates/**', 'examples/playground/samples/**'],
  ignoreBinaries: ['bwrap', 'openssl'],
  workspaces: {
    '.': {
      entry: ['bench/*.mjs', 'bench/*/{server,worker,*-server}.mjs', 'bench/loop/drivers/*.mjs'],
      ignoreDependencies: [
        // For the root's bundle. A test holds them equal to the packages' own, which are checked here.
        ...PACKAGES.flatMap(({ manifest }) => Object.keys(manifest.dependencies)),
        // Tests run these by their paths.
        '@arethetypeswrong/cli',
        'publint',
      ],
    },
    'packages/sandbox-e2b': { entry: ['test/stand-in/envd.mjs'] },
    'packages/sandbox-kit': { entry: ['src/guest/{main,bare-error}.ts'] },
    // The part of sandbox-kit that it bundles imports zod.
    'packages/sandbox-local': { ignoreDependencies: ['zod'] },
  },
};
