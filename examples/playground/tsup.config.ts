import { defineConfig } from 'tsup';

// The server. Vite builds the page into dist/page afterwards.
export default defineConfig({
  entry: { main: 'src/server/main.ts', 'check-model': 'src/server/check-model.ts', index: 'src/index.ts' },
  format: 'esm',
  target: 'node20',
  sourcemap: true,
  clean: true,
  removeNodeProtocol: false,
  // The nearest tsconfig.json maps the @buildloop packages to their source, which would bundle them.
  external: [/^@buildloop\//],
});
