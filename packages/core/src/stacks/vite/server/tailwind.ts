import type { EnvironmentModuleNode, Plugin } from 'vite';
import { clientOf } from './revisions.js';

const SHEET = /^[^?]+\.css(\?direct)?$/;

/** Tailwind takes classes from every file, but Vite renews a sheet only for the files that its last build knew of. */
export const restyle: Plugin = {
  name: 'restyle',
  configureServer(server) {
    if (!server.config.plugins.some(({ name }) => name?.startsWith('@tailwindcss/vite'))) return;
    const client = clientOf(server);
    const { moduleGraph } = client;
    const sheets = (): EnvironmentModuleNode[] =>
      [...moduleGraph.idToModuleMap].flatMap(([id, node]) =>
        SHEET.test(id) && !id.includes('/node_modules/') ? node : [],
      );
    /** A build that is under way must not be kept. */
    function discardBuilds(): void {
      for (const sheet of sheets()) if (!sheet.transformResult) moduleGraph.invalidateModule(sheet);
    }
    function renew(): void {
      discardBuilds();
      for (const sheet of sheets()) if (sheet.isSelfAccepting) void client.reloadModule(sheet);
    }
    let timer: NodeJS.Timeout | undefined;
    server.watcher.on('change', discardBuilds).on('add', () => {
      // Files come in batches.
      clearTimeout(timer);
      timer = setTimeout(renew, 10);
    });
  },
};

/**
 * Tailwind keeps a compiler for each sheet until a file's time changes. So it goes on serving the old rules after a write
 * between Vite's read and its own look at the time, and after a compile that threw. Another id makes it start afresh.
 */
export const recompileSheets: Plugin = {
  name: 'recompile-sheets',
  configureServer({ config }) {
    const hook = config.plugins.find(({ name }) => name === '@tailwindcss/vite:generate:serve')?.transform;
    if (typeof hook !== 'object') return;
    const generate = hook.handler;
    const builds = new Map<string, { code: string; id: string }>();
    let count = 0;
    hook.handler = async function (code, id, ...rest) {
      if (!SHEET.test(id)) return generate.call(this, code, id, ...rest);
      if (builds.get(id)?.code !== code) builds.set(id, { code, id: `${id.split('?')[0]}?build=${count++}` });
      try {
        return await generate.call(this, code, builds.get(id)?.id ?? id, ...rest);
      } catch (error) {
        builds.delete(id);
        throw error;
      }
    };
  },
};
