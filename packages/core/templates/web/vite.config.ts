import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react(), tailwindcss()],
  resolve: { alias: { '@': '/src' } },
  // Bundled from the start, so that their first import does not reload the page.
  optimizeDeps: { include: ['lucide-react', 'react-router'] },
});
