import type { Options } from 'tsup';
import { programs } from './programs.js';

/** What every package's build shares. */
export const baseConfig: Options = {
  entry: ['src/index.ts'],
  format: 'esm',
  target: 'node20',
  // It lists no files, or each declaration build would read every other package's output while that is being replaced.
  tsconfig: '../../tsconfig.build.json',
  define: programs(),
  sourcemap: true,
  clean: true,
  removeNodeProtocol: false,
  // tsup sets `baseUrl` for its declaration build, which TypeScript 6 deprecates.
  dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
};
