// Serves a build for the checks that come before it is published: its pages as a site does, and its server on copies of the data.
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { join, posix } from 'node:path';
import { unescape as decodePath } from 'node:querystring';
import { type ApiHandler, apiHandler } from '../vite/server/api.js';
import { API_FOLDER, writeWorker } from '../vite/server/api-bundle.js';
import { withEnvFiles } from './env-files.js';
import { APP_FILE, filesFor, isRoute, mediaTypeOf, PAGES_FOLDER } from './layout.js';

const hasServer = process.argv.includes('with-server');
const pages = hasServer ? PAGES_FOLDER : '.';

async function builtApi(): Promise<ApiHandler> {
  mkdirSync(API_FOLDER, { recursive: true });
  writeFileSync(join(API_FOLDER, 'app.mjs'), `export { app } from '${posix.relative(API_FOLDER, APP_FILE)}';`);
  await writeWorker();
  // The build is in a folder of the project's node_modules.
  return apiHandler({ current: async () => ({ id: 1, faults: [] }) }, withEnvFiles('../..'));
}

function isFile(path: string): boolean {
  try {
    return statSync(join(pages, path)).isFile();
  } catch {
    return false;
  }
}

function servePage({ url = '', method, headers }: IncomingMessage, response: ServerResponse): void {
  const path = posix.normalize(decodePath(url.split('?')[0] ?? ''));
  const file = [...filesFor(path), ...(isRoute(path, headers.accept) ? ['index.html'] : [])].find(isFile);
  if (method !== 'GET' && method !== 'HEAD') response.writeHead(405).end();
  else if (!file) response.writeHead(404).end();
  else response.setHeader('content-type', mediaTypeOf(file)).end(readFileSync(join(pages, file)));
}

const api = hasServer ? await builtApi() : undefined;
const { HOST, PORT } = process.env;
createServer((request, response) => {
  const next = (error?: unknown): void => (error ? void response.destroy() : servePage(request, response));
  if (api) api(request, response, next);
  else next();
}).listen(Number(PORT), HOST, () => console.log(`http://localhost:${PORT}`));
