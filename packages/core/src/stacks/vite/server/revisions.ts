import { statSync } from 'node:fs';
import { unescape as decodePath } from 'node:querystring';
import type { DevEnvironment, Plugin, ResolvedConfig, ViteDevServer } from 'vite';
import { RAN_MODULES, REVISION_PATH, Revision } from '../../revision/revision.js';

/** It answers 204 here once it serves the latest writes, or 205 if its config is stale. */
export const CATCH_UP_PATH = '/__buildloop/catch-up';
/** A file's time comes from a coarser clock than `Date.now()`. */
const CLOCK_TICK_MS = 20;
const WATCHER_MS = 100;

/** When Vite restarts itself, the old server and the new one share the plugin for a moment. */
const scanners = new WeakMap<ResolvedConfig, () => Revision>();

/** Keeps the revision. It goes by the disk as well as by the watcher, which learns of a write late and can miss one. */
export const revisions: Plugin = {
  name: 'revisions',
  configureServer(server) {
    const { middlewares, config, watcher, ws } = server;
    const { moduleGraph, pluginContainer } = clientOf(server);
    const revision = new Revision();
    const noticed = new Map<string, number>();
    const startedAt = Date.now();
    let scannedAt = startedAt;

    function notice(file: string, time = changedAt(file)): void {
      if (noticed.get(file) !== time) revision.advance();
      noticed.set(file, time);
      moduleGraph.onFileChange(file);
    }

    function scan(): Revision {
      const since = scannedAt - CLOCK_TICK_MS;
      scannedAt = Date.now();
      for (const [file, modules] of moduleGraph.fileToModulesMap) {
        const time = file.startsWith(config.root) && !file.includes('/node_modules/') ? changedAt(file) : 0;
        if (time < since) continue;
        notice(file, time);
        if (time === Number.POSITIVE_INFINITY)
          for (const importer of [...modules].flatMap(({ importers }) => [...importers]))
            moduleGraph.invalidateModule(importer);
      }
      return revision;
    }

    watcher.on('all', (event, file) => {
      if (!file.startsWith(`${config.publicDir || '\0'}/`)) {
        // A new file may be one that a page lacks. Any other that no page loads may be the app's own data.
        if (event === 'add' || file.endsWith('.html') || moduleGraph.getModulesByFile(file)) notice(file);
      } else if (revision.wasRequested(config.base + file.slice(config.publicDir.length + 1))) {
        notice(file);
        ws.send({ type: 'full-reload' });
      }
    });

    middlewares.use(async ({ url = '' }, response, next) => {
      if (url === REVISION_PATH) return void response.end(scan().current);
      revision.noteRequest(decodePath(url.split('?')[0] ?? ''));
      if (url !== CATCH_UP_PATH) return next();
      // The resolver remembers that a file was missing until it learns of a new one, whichever that is.
      await pluginContainer.watchChange?.(`${config.root}/.catch-up`, { event: 'create' }).catch(() => {});
      scan();
      response.statusCode = config.configFileDependencies.some((file) => changedAt(file) > startedAt) ? 205 : 204;
      // The watcher's own update must not land in a page that is being checked.
      const isFresh = [...noticed.values()].some((time) => Math.abs(Date.now() - time) < WATCHER_MS);
      setTimeout(() => response.end(), isFresh ? WATCHER_MS : 0);
    });
    scanners.set(config, scan);
  },
  transform: {
    order: 'post',
    handler: (code) =>
      code.includes('import.meta.hot')
        ? { code: `${code}\n;globalThis.${RAN_MODULES}?.add(import.meta.url);`, map: null }
        : null,
  },
  // In its bundled dev mode, Vite builds the page with no server at hand.
  transformIndexHtml(_html, { server }) {
    const stamp = server && scanners.get(server.config)?.().stamp();
    return stamp && [{ tag: 'script', attrs: { 'data-revision': stamp.current }, children: stamp.script }];
  },
};

/** A template may have a Vite from before environments, whose server has the same members. */
export function clientOf(server: ViteDevServer): DevEnvironment {
  return server.environments?.client ?? server;
}

function changedAt(file: string): number {
  try {
    return statSync(file).ctimeMs;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}
