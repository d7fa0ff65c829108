// Where a build's files are, and which one answers a request. The engine and the programs beside this file share it.
import { mimes } from 'mrmime';

/** In a build that has a server. Without one, the pages are the whole build. */
export const PAGES_FOLDER = 'dist';
export const SERVER_FOLDER = 'server/dist';
/** It exports `app`, whose `fetch` answers `/api`. Stored releases have it here, so it must not move. */
export const APP_FILE: string = `${SERVER_FOLDER}/app.js`;
/** The ones that Vite reads for production, in order: a later one wins. */
export const ENV_FILES: string[] = ['.env', '.env.local', '.env.production', '.env.production.local'];

/** What a site's server prints once it listens, and the path at which it then says that it is not hung. */
export const READY_LINE = '[The server has started.]';
export const ALIVE_PATH = '/__buildloop/alive';

const MEDIA_TYPES = new Map([...Object.entries(mimes), ['ico', 'image/x-icon']]);

export function isApiPath(path: string): boolean {
  return path === '/api' || path.startsWith('/api/');
}

/** The files that could be meant by a decoded path, best first. */
export function filesFor(path: string): string[] {
  const name = path.normalize().replace(/^\/+|\/$/g, '');
  return name ? [name, `${name}/index.html`, `${name}.html`] : ['index.html'];
}

/** Whether a path that names no file is the app's to route. A script or an image must not be answered with the page. */
export function isRoute(path: string, accept = ''): boolean {
  return !/\.\w+$/.test(path) || accept.includes('text/html');
}

export function mediaTypeOf(path: string): string {
  const type = MEDIA_TYPES.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '') ?? 'application/octet-stream';
  return type.startsWith('text/') ? `${type}; charset=utf-8` : type;
}
