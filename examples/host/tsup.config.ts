import { defineConfig } from 'tsup';

export default defineConfig({
  entry: ['src/api.ts', 'src/worker.ts', 'src/token.ts'],
  format: 'esm',
  target: 'node20',
  sourcemap: true,
  clean: true,
  removeNodeProtocol: false,
  // The nearest tsconfig.json maps the @buildloop packages to their source, which would bundle them.
  external: [/^@buildloop\//],
});
