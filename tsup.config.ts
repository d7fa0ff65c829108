// Bundles all the packages as the one package `buildloop`. npm runs this when it installs the repository from git.
import { cp } from 'node:fs/promises';
import type { Options } from 'tsup';
import { ENTRIES } from './scripts/packages.mjs';
import { baseConfig } from './tsup.base.js';

export default {
  ...baseConfig,
  entry: Object.fromEntries(ENTRIES.map(({ id, source }) => [id, source])),
  // Core looks for its templates beside the folder that it is in.
  outDir: 'bundle/dist',
  onSuccess: () => cp('packages/core/templates', 'bundle/templates', { recursive: true }),
  // Its `paths` lead each package to the others' source, so that all share one copy of core.
  tsconfig: 'tsconfig.json',
  // The optional drivers' types are not installed then, and no public type refers to them.
  dts: { compilerOptions: { ignoreDeprecations: '6.0', noCheck: true } },
} satisfies Options;
