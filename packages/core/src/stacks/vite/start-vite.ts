import { CATCH_UP_PATH } from './check/catch-up.js';
import { OUTLIVE_RESTART } from './outlive-restart.js';
import { RECOMPILE_SHEETS } from './recompile-sheets.js';

/**
 * The program that serves a web project. It starts Vite through its API, so that these settings hold whatever the
 * model does to vite.config.ts.
 */
export const START_VITE: string = `
import { statSync } from "node:fs";

function changedAt(file) {
  try {
    return statSync(file).ctimeMs;
  } catch {
    return Infinity;
  }
}
const isOwn = (file, { root }) => file.startsWith(root) && !file.includes("/node_modules/");

// An open page waits for a restarting server, but one that asks for its document then is left on the browser's
// error page. So reloads finish first.
const finishReloads = {
  name: "finish-reloads",
  configureServer(server) {
    let hasPages = false;
    let quietAt = 0;
    const busy = () => (quietAt = Date.now() + 300);
    server.ws.on("connection", () => (hasPages = true));
    server.httpServer.on("request", busy);
    // Where Vite has this inner method, a restart of its own calls nothing else.
    const method = server._closeServer ? "_closeServer" : "close";
    const close = server[method];
    server[method] = async (reason) => {
      await server.watcher.close();
      busy();
      const deadline = Date.now() + 900;
      while (hasPages && Date.now() < Math.min(quietAt, deadline)) await new Promise((wake) => setTimeout(wake, 25));
      return close(reason);
    };
  },
};

// Errors reach the log only through an open page, so its reader must know whether there is one.
const logPages = {
  name: "log-pages",
  configureServer({ ws }) {
    const log = () => console.log("Browser tabs on the preview: " + ws.clients.size);
    ws.on("connection", (socket) => {
      socket.on("close", log);
      log();
    });
    log();
  },
};

// The watcher hears of a write late, and until then the old code is served. This lets a check go by the disk.
const catchUp = {
  name: "catch-up",
  configureServer(server) {
    const { middlewares, config } = server;
    // A template may have a Vite from before environments.
    const { moduleGraph, pluginContainer } = server.environments?.client ?? server;
    const startedAt = Date.now();
    let caughtUpAt = startedAt;
    middlewares.use("${CATCH_UP_PATH}", (_request, response, next) => void answer(response).catch(next));
    async function answer(response) {
      // The resolver remembers that a file was missing until it hears of a new one, whichever that is.
      await pluginContainer.watchChange?.(config.root + "/.catch-up", { event: "create" });
      // A file's time comes from a coarser clock.
      const since = caughtUpAt - 20;
      caughtUpAt = Date.now();
      let latest = 0;
      for (const [file, modules] of moduleGraph.fileToModulesMap) {
        const time = isOwn(file, config) ? changedAt(file) : 0;
        if (time < since) continue;
        moduleGraph.onFileChange(file);
        if (time < Infinity) latest = Math.max(latest, time);
        else for (const { importers } of modules) for (const importer of importers) moduleGraph.invalidateModule(importer);
      }
      response.statusCode = config.configFileDependencies.some((file) => changedAt(file) > startedAt) ? 205 : 204;
      // The watcher's own update must not land in a page that is loading.
      setTimeout(() => response.end(), Math.min(100, Math.max(0, latest + 100 - Date.now())));
    }
  },
};

// A page hears nothing between its request and its socket, and a watcher that has just started can miss a write.
const reloadLate = {
  name: "reload-late",
  configureServer(server) {
    const { moduleGraph } = server.environments?.client ?? server;
    let askedAt = Infinity;
    server.middlewares.use(({ headers }, _response, next) => {
      if (headers.accept?.includes("text/html")) askedAt = Date.now();
      next();
    });
    server.ws.on("connection", (socket) => {
      const isMissed = (time) => time > askedAt + 1 && time <= Date.now() + 1;
      const missed = [...moduleGraph.fileToModulesMap.keys()].filter((file) => isOwn(file, server.config) && isMissed(changedAt(file)));
      for (const file of missed) moduleGraph.onFileChange(file);
      if (missed.length > 0) socket.send(JSON.stringify({ type: "full-reload" }));
    });
  },
};

// Tailwind takes classes from every file, but Vite renews a sheet only for the files that its last build knew of.
const restyle = {
  name: "restyle",
  configureServer(server) {
    const { watcher, config } = server;
    if (!config.plugins.some(({ name }) => name?.startsWith("@tailwindcss/vite"))) return;
    const client = server.environments?.client ?? server;
    const { moduleGraph } = client;
    const sheets = () => [...moduleGraph.idToModuleMap.values()].filter(({ id }) => /\\.css(\\?direct)?$/.test(id) && !id.includes("/node_modules/"));
    // A build that is under way must not be kept.
    const discardBuilds = () => sheets().forEach((sheet) => sheet.transformResult || moduleGraph.invalidateModule(sheet));
    function renew() {
      discardBuilds();
      for (const sheet of sheets()) if (sheet.isSelfAccepting) void client.reloadModule(sheet);
    }
    let timer;
    watcher.on("change", discardBuilds).on("add", () => {
      // Files come in batches.
      clearTimeout(timer);
      timer = setTimeout(renew, 10);
    });
  },
};

try {
  const { createServer } = await import("vite");
  const server = await createServer({
    clearScreen: false,
    logLevel: "info",
    plugins: [finishReloads, logPages, catchUp, reloadLate, restyle, ${RECOMPILE_SHEETS}, ${OUTLIVE_RESTART}],
    server: {
      host: process.env.HOST,
      port: Number(process.env.PORT),
      strictPort: true,
      allowedHosts: [process.env.PREVIEW_HOST],
      open: false,
      forwardConsole: { unhandledErrors: true, logLevels: ["error", "warn"] },
      fs: { allow: [process.cwd()] },
      // Without this, the watcher drops a write that comes within 50 ms of another to the same file.
      watch: { awaitWriteFinish: { stabilityThreshold: 60, pollInterval: 15 } },
    },
  });
  await server.listen();
  console.log("Vite is serving http://" + process.env.HOST + ":" + process.env.PORT);
} catch (error) {
  console.error(error?.message ?? error);
  process.exit(1);
}`;
