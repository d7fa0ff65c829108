/** Not under `/__buildloop/`, which the preview proxy answers itself. */
const LAUNCH_PATH = '/@buildloop/launch';

/** A function for the page. It takes the id of the launch that served the page. */
const WATCH_LAUNCH = `(launch) => {
  // An app that hydrates its whole document must find only its own elements.
  document.currentScript.remove();
  const { fetch } = window;
  // A service worker may answer each reload with the same old page. This is read before the app can clear it.
  let reloadedFor;
  try {
    reloadedFor = sessionStorage.getItem("${LAUNCH_PATH}");
  } catch {}
  function reloadOnce(change) {
    if (change === reloadedFor) return;
    reloadedFor = change;
    try {
      sessionStorage.setItem("${LAUNCH_PATH}", change);
    } catch {}
    location.reload();
  }
  let timer;
  async function check() {
    const current = await fetch(location.origin + "${LAUNCH_PATH}").then((reply) => reply.text()).catch(() => "");
    clearTimeout(timer);
    if (!current.startsWith("launch-")) timer = setTimeout(check, 1000);
    else if (current !== launch) reloadOnce(launch + current);
  }
  addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && check(), true);
  window.WebSocket = new Proxy(WebSocket, {
    construct(...args) {
      const socket = Reflect.construct(...args);
      if (args[1][1] !== "vite-hmr") return socket;
      socket.addEventListener("close", check);
      socket.addEventListener("open", () => socket.removeEventListener("close", check));
      return socket;
    },
  });
}`;

/**
 * A Vite plugin, as source. Vite's client reloads after a restart only if its socket was open. A page that was still
 * loading would stay blank, or never update again. So when a script or that socket fails, the page asks whether its
 * server is the same one, and reloads if not.
 */
export const OUTLIVE_RESTART: string = `(() => {
  // When Vite restarts itself, the old server and the new one share this plugin for a moment.
  const launches = new WeakMap();
  return {
    name: "outlive-restart",
    configureServer({ middlewares, config }) {
      const launch = "launch-" + Math.random().toString(36).slice(2);
      launches.set(config, launch);
      middlewares.use("${LAUNCH_PATH}", (_request, response) => response.setHeader("cache-control", "no-store").end(launch));
    },
    // In its bundled dev mode, Vite builds the page with no server at hand.
    transformIndexHtml: (_html, { server }) => server && [
      { tag: "script", children: ${JSON.stringify(`(${WATCH_LAUNCH})`)} + "('" + launches.get(server.config) + "')" },
    ],
  };
})()`;
