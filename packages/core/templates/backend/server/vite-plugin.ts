import { loadEnv, normalizePath, type Plugin } from 'vite';

/** Keeps the server's code out of the pages, and serves /api in `npm run dev`. */
export function backend(): Plugin {
  let folder = '';
  return {
    name: 'backend',
    enforce: 'pre',
    // This list replaces Vite's own. The code is refused below, as it is loaded.
    config: () => ({
      server: { fs: { deny: ['.env*', '*.{crt,pem,key}', '**/.git/**', '.npmrc', '**/server/migrations/**'] } },
    }),
    configResolved({ root }) {
      folder = normalizePath(`${root}/server/`);
    },
    load(id, options) {
      if (!options?.ssr && id.startsWith(folder)) this.error('A page may import only types from server/.');
    },
    handleHotUpdate({ file, server }) {
      if (file.startsWith(folder)) server.ws.send('backend:changed');
    },
    async configureServer({ config, middlewares, ssrLoadModule }) {
      // A hosted preview serves /api by itself.
      if (process.env.PREVIEW_HOST) return;
      Object.assign(process.env, loadEnv(config.mode, config.root, ''));
      const { getRequestListener } = await import('@hono/node-server');
      await (await ssrLoadModule('/server/migrate.ts')).migrate();
      const api = getRequestListener(async (request) => (await ssrLoadModule('/server/app.ts')).app.fetch(request));
      middlewares.use((request, response, next) =>
        request.url?.startsWith('/api/') ? api(request, response) : next(),
      );
    },
  };
}
