import type { Options } from 'tsup';
import { baseConfig } from '../../tsup.base.js';

export default {
  ...baseConfig,
  entry: { index: 'src/index.ts', styles: 'src/styles.css' },
  tsconfig: 'tsconfig.json',
  platform: 'browser',
  // The style sheet's nesting is flattened for these.
  target: ['es2023', 'chrome111', 'firefox128', 'safari16.4'],
  dts: { entry: 'src/index.ts', compilerOptions: { ignoreDeprecations: '6.0' } },
} satisfies Options;
