// Serves a mobile project. It runs `expo start` in its own process, so that these settings hold whatever the model does
// to the project's scripts.
import { subscribe } from 'node:diagnostics_channel';
import { realpathSync } from 'node:fs';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { relative, resolve } from 'node:path';
import { unescape as decodePath } from 'node:querystring';
import type { Duplex } from 'node:stream';
import { REVISION_PATH, Revision } from '../../revision/revision.js';
import { dropLeftGroups, METRO_WORKERS, onFilesChanged, rebuildWhenStale } from './metro.js';
import { sourceTagsScript, tagSources } from './source-tags.js';

const { HOST, PORT = '', PREVIEW_HOST, BUILDLOOP_ROOT = process.cwd() } = process.env;
const fromProject = createRequire(resolve('package.json'));
const revision = new Revision();
const hotSockets = new Set<Duplex>();
const seenServers = new WeakSet<Server>();

/** Gives whether it has answered. */
function intercept({ url = '', headers }: IncomingMessage, response: ServerResponse): boolean {
  if (url === REVISION_PATH) return Boolean(response.end(revision.current));
  revision.noteRequest(decodePath(url.split('?')[0] ?? ''));
  // Expo refuses a request, even for a font, whose Origin is not its Host, and a proxy may have changed the Host.
  if (headers.origin && URL.canParse(headers.origin) && new URL(headers.origin).hostname === PREVIEW_HOST)
    delete headers.origin;
  if (!headers.accept?.includes('text/html')) return false;

  // Uncompressed, the page arrives here as one string.
  delete headers['accept-encoding'];
  const { end } = response;
  const { current, script } = revision.stamp();
  const tag = `<script data-revision="${current}">${script};${sourceTagsScript(relative(realpathSync(BUILDLOOP_ROOT), '.'))}</script>`;
  response.end = (body?: unknown, ...rest: unknown[]) => {
    const isPage = typeof body === 'string' && body.startsWith('<!DOCTYPE') && !response.hasHeader('content-length');
    return Reflect.apply(end, response, [isPage ? body.replace('</head>', (closing) => tag + closing) : body, ...rest]);
  };
  return false;
}

// Expo makes the server itself, and this is the first sight of it.
subscribe('http.server.request.start', (message) => {
  const { server } = message as { server: Server };
  if (seenServers.has(server)) return;
  seenServers.add(server);
  const handlers = server.listeners('request');
  server.removeAllListeners('request').on('request', (request, response) => {
    if (!intercept(request, response)) for (const handle of handlers) handle.call(server, request, response);
  });
  server.on('upgrade', ({ url }, socket) => {
    if (url === '/hot') hotSockets.add(socket.on('close', () => hotSockets.delete(socket)));
  });
});

try {
  const prototypeOf = (path: string) => fromProject(`@expo/metro/metro/${path}`).default.prototype;
  rebuildWhenStale(prototypeOf('DeltaBundler/DeltaCalculator'));
  dropLeftGroups(prototypeOf('HmrServer'));
  tagSources(prototypeOf('DeltaBundler/WorkerFarm'));
  onFilesChanged(prototypeOf('node-haste/DependencyGraph'), (paths) => {
    const isShownAsItIs = paths.some((path) => path.startsWith('public/') && revision.wasRequested(path.slice(6)));
    if (isShownAsItIs || paths.some((path) => !/^(?:\.|public\/|node_modules\/)/.test(path))) revision.advance();
    // A page that has lost its socket asks for the revision.
    if (isShownAsItIs) for (const socket of hotSockets) socket.destroy();
  });
} catch {
  // A template on another SDK may keep Metro elsewhere, and runs without these.
}

// Metro does not watch files in CI. This value also overrules the variables of each CI service.
process.env.CI = 'false';
// Metro's workers would inherit --eval, and each start a server.
process.execArgv = [];
const cli = fromProject.resolve('expo/bin/cli');
const reach = HOST === '0.0.0.0' ? '--lan' : '--localhost';
process.argv = [process.execPath, cli, 'start', reach, '--port', PORT, '--max-workers', `${METRO_WORKERS}`];
fromProject(cli);
