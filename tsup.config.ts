// Bundles all the packages as the one package `buildloop`. npm runs this when it installs the repository from git.
import { cp } from 'node:fs/promises';
import type { Options } from 'tsup';
import { ENTRIES } from './scripts/packages.mjs';
import { baseConfig } from './tsup.base.js';

const entry = Object.fromEntries(ENTRIES.map(({ id, source }) => [id, source]));

export default {
  ...baseConfig,
  entry: { ...entry, 'react-styles': 'packages/react/src/styles.css' },
  // Core looks for its templates beside the folder that it is in.
  outDir: 'bundle/dist',
  async onSuccess() {
    await cp('packages/core/templates', 'bundle/templates', { recursive: true });
    await cp('packages/react/styles.d.ts', 'bundle/react-styles.d.ts');
  },
  // Its `paths` lead each package to the others' source, so that all share one copy of core.
  tsconfig: 'tsconfig.json',
  esbuildOptions: (options) => void Object.assign(options, { jsx: 'automatic' }),
  // The optional drivers' types are not installed then, and no public type refers to them.
  dts: { entry, compilerOptions: { ignoreDeprecations: '6.0', noCheck: true, jsx: 'react-jsx' } },
} satisfies Options;
