import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/page',
  plugins: [react()],
  // The page is served from loopback, where a large chunk costs little.
  build: { outDir: '../../dist/page', emptyOutDir: true, chunkSizeWarningLimit: 1_000 },
});
