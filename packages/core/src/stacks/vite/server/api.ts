// Serves a backend's /api beside the pages. The preview's database and each copy of it have a server of their own.
import { existsSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { FIRST_MIGRATION } from '../../../ports/project-paths.js';
import { isApiPath } from '../../release/layout.js';
import { CONTROL_PATH, COPY_MARK, controlKey, OUTBOX_PATH, type ServerReport, TEST_OWNER } from '../backend/control.js';
import { API_FOLDER, ApiBundle } from './api-bundle.js';
import { ApiServer, answer } from './api-server.js';

const { DATABASE_URL } = process.env;
const COPY_ID = new RegExp(`${COPY_MARK}(\\w+)`);
/** A copy that the engine has not closed by then was left by an engine that died. */
const COPY_LIFE_MS = 900_000;
/** Vite's own list, which one of ours replaces. */
const NEVER_SERVED = ['.env', '.env.*', '*.{crt,pem,key,p12,pfx,cer,der}', '.npmrc', '.yarnrc.yml', '**/.git/**'];

type Code = Pick<ApiBundle, 'current'>;

// These outlive the restarts that Vite makes by itself.
const bundle = new ApiBundle();
const copies = new Map<string, ApiServer>();
let handler: ApiHandler | undefined;

export const api: Plugin = {
  name: 'api',
  enforce: 'pre',
  apply: () => existsSync(FIRST_MIGRATION),
  config() {
    const root = process.cwd().replace(/[^\w/.-]/g, '\\$&');
    const deny = [...NEVER_SERVED, `${root}/server/**`, `${root}/${API_FOLDER}/**`];
    return { server: { fs: { deny }, watch: { ignored: [`${root}/server/dist/**`] } } };
  },
  load(id) {
    if (id.startsWith(join(process.cwd(), 'server/')))
      this.error('Server code never reaches a browser. A page may only `import type` from server/.');
  },
  async configureServer({ middlewares, config }) {
    const { loadEnv } = await import('vite');
    const env = { ...loadEnv(config.mode, config.root, ''), ...process.env };
    bundle.alias = config.resolve.alias.filter(({ find }) => typeof find === 'string');
    handler ??= apiHandler(bundle, env);
    middlewares.use(handler);
  },
};

export type ApiHandler = (request: IncomingMessage, response: ServerResponse, next: (error?: unknown) => void) => void;

/** Answers `/api` and the engine's orders, and passes on any other request. */
export function apiHandler(code: Code, env: NodeJS.ProcessEnv): ApiHandler {
  const preview = DATABASE_URL ? new ApiServer(code, { env }) : undefined;
  return (request, response, next) => {
    const path = request.url?.split('?')[0] ?? '';
    const { 'user-agent': agent, cookie, accept } = request.headers;
    const copyId = COPY_ID.exec(`${agent} ${cookie}`)?.[1];
    // A shared worker has the browser's own user agent, but it does send cookies.
    if (copyId && accept?.includes('text/html'))
      response.setHeader('set-cookie', `copy=${COPY_MARK}${copyId}; Path=/; HttpOnly`);
    if (path === CONTROL_PATH) return void obey(request, response, { preview, code, env }).catch(next);
    if (!isApiPath(path) && !(copyId && path === OUTBOX_PATH)) return next();
    // A copy that is gone must never fall back on the user's data.
    const server = copyId ? copies.get(copyId) : preview;
    if (server) server.forward(request, response).catch(next);
    else answer(response, 503, { message: "The app's database is temporarily unavailable." });
  };
}

async function obey(
  request: IncomingMessage,
  response: ServerResponse,
  { preview, code, env }: { preview?: ApiServer; code: Code; env: NodeJS.ProcessEnv },
): Promise<void> {
  const { key, order, id = '', url } = Object.fromEntries(new URL(request.url ?? '', 'http://preview').searchParams);
  if (!preview || key !== controlKey(DATABASE_URL ?? '')) return answer(response, 403, {});
  const copy = copies.get(id);
  let report: ServerReport = { faults: [], exposures: [] };
  if (order === 'load') {
    report.faults = await preview.load();
  } else if (order === 'open') {
    const ownEnv = { ...env, DATABASE_URL: url, OWNER_EMAIL: TEST_OWNER, SMTP_URL: '' };
    const opened = new ApiServer(code, { env: ownEnv, copyId: id });
    copies.set(id, opened);
    setTimeout(close, COPY_LIFE_MS, id);
    report.faults = await opened.load();
  } else if (copy) {
    const faults = [...copy.faults];
    report = { ...report, faults, ...(order === 'probe' && (await copy.probe())) };
    await close(id);
  } else {
    return answer(response, 404, {});
  }
  answer(response, 200, report);
}

async function close(id: string): Promise<void> {
  const copy = copies.get(id);
  copies.delete(id);
  await copy?.stop();
}
