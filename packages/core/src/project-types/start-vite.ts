/**
 * The program that serves a web project. It starts Vite through its API, so that these settings hold whatever the
 * model does to vite.config.ts.
 */
export const START_VITE: string = `
// An open page waits for a restarting server, but one caught in mid-reload stays blank. So reloads finish first.
const finishReloads = {
  name: "finish-reloads",
  configureServer(server) {
    let hasPages = false;
    let quietAt = 0;
    const busy = () => (quietAt = Date.now() + 300);
    server.ws.on("connection", () => (hasPages = true));
    server.httpServer.on("request", busy);
    const { close } = server;
    server.close = async () => {
      await server.watcher.close();
      busy();
      const deadline = Date.now() + 900;
      while (hasPages && Date.now() < Math.min(quietAt, deadline)) await new Promise((wake) => setTimeout(wake, 25));
      return close();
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

try {
  const { createServer } = await import("vite");
  const server = await createServer({
    clearScreen: false,
    logLevel: "info",
    plugins: [finishReloads, logPages],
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
