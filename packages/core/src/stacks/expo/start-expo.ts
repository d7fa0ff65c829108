import { REBUILD_STALE } from './rebuild-stale.js';
import { REVIVE_PAGE } from './revive-page.js';

/** Metro would start one for most of the host's cores, whatever a container's share of them and of the memory. */
export const METRO_WORKERS = 2;

/**
 * The program that serves a mobile project. It runs `expo start` in its own process, so that these settings hold
 * whatever the model does to the project's scripts.
 */
export const START_EXPO: string = `
const { HOST, PORT, PREVIEW_HOST } = process.env;

// Metro does not watch files in CI. This value also overrules the variables of each CI service.
process.env.CI = "false";

require("node:diagnostics_channel").subscribe("http.server.request.start", ({ request: { headers }, response }) => {
  // Expo refuses a request, even for a font, whose Origin is not its Host, and a proxy may have changed the Host.
  if (URL.canParse(headers.origin) && new URL(headers.origin).hostname === PREVIEW_HOST) delete headers.origin;

  if (!headers.accept?.includes("text/html")) return;
  // Uncompressed, the page arrives here as one string.
  delete headers["accept-encoding"];
  const { end } = response;
  const script = ${JSON.stringify(`<script>${REVIVE_PAGE}</script>`)};
  response.end = (body, ...rest) => {
    const isPage = typeof body === "string" && body.startsWith("<!DOCTYPE") && !response.hasHeader("content-length");
    return end.call(response, isPage ? body.replace("</head>", () => script + "</head>") : body, ...rest);
  };
});
${REBUILD_STALE}

// Metro's workers would inherit --eval, and each start a server.
process.execArgv = [];
const cli = require("node:path").resolve("node_modules/expo/bin/cli");
const reach = HOST === "0.0.0.0" ? "--lan" : "--localhost";
process.argv = [process.execPath, cli, "start", reach, "--port", PORT, "--max-workers", "${METRO_WORKERS}"];
require(cli);`;

/** A program that serves the project just long enough to bundle it once. No other way fills the same cache entries. */
export const WARM_EXPO: string = `
setTimeout(() => process.exit(1), 180_000);
const probe = require("node:net").createServer().listen(0, "127.0.0.1", () => {
  const { port } = probe.address();
  probe.close(async () => {
    Object.assign(process.env, { HOST: "127.0.0.1", PORT: port });
    ${START_EXPO}
    const get = (path) => fetch("http://127.0.0.1:" + port + path).then((reply) => reply.text(), () => "");
    let bundle;
    while (!(bundle = /<script src="([^"]+)"/.exec(await get("/")))) await new Promise((wake) => setTimeout(wake, 200));
    await get(bundle[1]);
    process.exit(0);
  });
});`;
