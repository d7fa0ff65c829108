// Serves a web project. It starts Vite through its API, so that these settings hold whatever the model does to the config.
import nodeModule from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Plugin } from 'vite';
import { api } from './api.js';
import { reservedNames } from './public-files.js';
import { revisions } from './revisions.js';
import { sourceTags } from './source-tags.js';
import { recompileSheets, restyle } from './tailwind.js';

const { HOST, PORT, PREVIEW_HOST = '', BUILDLOOP_ROOT = process.cwd() } = process.env;

/**
 * An open page waits for a restarting server, but one that asks for its document then is left on the browser's error
 * page. So reloads finish first.
 */
const finishReloads: Plugin = {
  name: 'finish-reloads',
  configureServer(server) {
    let hasPages = false;
    let quietAt = 0;
    const noteBusy = (): void => {
      quietAt = Date.now() + 300;
    };
    server.ws.on('connection', () => {
      hasPages = true;
    });
    server.httpServer?.on('request', noteBusy);
    // Where Vite has this inner method, a restart of its own calls nothing else.
    const method = ('_closeServer' in server ? '_closeServer' : 'close') as 'close';
    const close = server[method];
    server[method] = async (...reason) => {
      await server.watcher.close();
      noteBusy();
      const deadline = Date.now() + 900;
      while (hasPages && Date.now() < Math.min(quietAt, deadline)) await sleep(25);
      return close(...reason);
    };
  },
};

/** Errors reach the log only through an open page, so its reader must know whether there is one. */
const logPages: Plugin = {
  name: 'log-pages',
  configureServer({ ws }) {
    const log = (): void => console.log(`Browser tabs on the preview: ${ws.clients.size}`);
    ws.on('connection', (socket) => {
      socket.on('close', log);
      log();
    });
    log();
  },
};

/** Vite logs an error each time that a file is asked for, which would push all else out of the log's tail. */
const logErrorsOnce: Plugin = {
  name: 'log-errors-once',
  configureServer({ config: { logger }, watcher }) {
    const { error } = logger;
    let last: string | undefined;
    watcher.on('all', () => {
      last = undefined;
    });
    logger.error = (message, options) => {
      if (message !== last) error.call(logger, message, options);
      last = message;
    };
  },
};

/** Vite puts a source map in each bundled dependency, which makes a first page over three times the size. No error is traced into one. */
const unmappedDependencies: Plugin = {
  name: 'unmapped-dependencies',
  // Vite keeps the map of code that has not changed.
  transform: (code, id) =>
    id.includes('/node_modules/.vite/deps/') ? { code: `${code}\n`, map: { mappings: '' } } : null,
};

try {
  // As Vite's own command does, from Node 22 on. It is among the packages, so a template's comes with them.
  (nodeModule as { enableCompileCache?(folder: string): unknown }).enableCompileCache?.('node_modules/.cache/node');
  const { createServer } = await import('vite');
  const server = await createServer({
    clearScreen: false,
    logLevel: 'info',
    plugins: [
      finishReloads,
      logPages,
      logErrorsOnce,
      api,
      revisions,
      reservedNames,
      restyle,
      recompileSheets,
      unmappedDependencies,
      sourceTags(BUILDLOOP_ROOT),
    ],
    server: {
      host: HOST,
      port: Number(PORT),
      strictPort: true,
      allowedHosts: [PREVIEW_HOST],
      open: false,
      forwardConsole: { unhandledErrors: true, logLevels: ['error', 'warn'] },
      fs: { allow: [BUILDLOOP_ROOT] },
      // Without this, the watcher drops a write that comes within 50 ms of another to the same file.
      watch: { awaitWriteFinish: { stabilityThreshold: 60, pollInterval: 15 } },
    },
  });
  await server.listen();
  console.log(`Vite is serving http://${HOST}:${PORT}`);
} catch (error) {
  console.error((error as Error)?.message ?? error);
  process.exit(1);
}
