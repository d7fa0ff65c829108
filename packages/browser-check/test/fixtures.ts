import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type AppAddress, type AppBrowser, type PageReport, type Rendering, ToolRegistry } from '@buildloop/core';
import { afterAll, onTestFinished } from 'vitest';
import { has } from '../../../test/support/needs.js';
import { type BrowserCheckOptions, browserCheck, findChromium } from '../src/index.js';

export const executablePath = process.env.CHROMIUM_PATH ?? findChromium();
export const hasChromium = has('Chromium', executablePath);
const never = new AbortController().signal;

/** Far off, so that a busy machine does not reach it. */
const timeoutMs = 50_000;

/** For suites whose tests share a browser, and so wait for each other. */
export const SLOW = { timeout: 300_000 };

type Finally = (cleanUp: () => Promise<void>) => void;

/** A browser for one test, or with `afterAll` for a suite. */
export function newBrowser(options: BrowserCheckOptions = {}, atEnd: Finally = onTestFinished): AppBrowser {
  const isRemote = options.cdpEndpoint ?? options.playwrightEndpoint;
  const browser = browserCheck({ ...(!isRemote && { executablePath }), timeoutMs, ...options });
  atEnd(() => browser.close());
  return browser;
}

export const suiteBrowser = (options?: BrowserCheckOptions) => newBrowser({ concurrency: 5, ...options }, afterAll);

export type Pages = Record<string, string | RequestListener>;

/** Serves pages and scripts on loopback, and records all that reaches it. */
export async function serve(pages: Pages = {}, atEnd: Finally = onTestFinished) {
  const requests: { url: string; headers: IncomingHttpHeaders }[] = [];
  const server = createServer((request, response) => {
    const { url = '', headers } = request;
    requests.push({ url, headers });
    const path = url.replace(/\?.*/, '');
    const page = pages[path] ?? pages['*'];
    if (typeof page === 'function') return page(request, response);
    const isScript = path.endsWith('.js');
    response.writeHead(page === undefined ? 404 : 200, {
      'content-type': `${isScript ? 'text/javascript' : 'text/html'}; charset=utf-8`,
      'access-control-allow-origin': '*',
    });
    response.end(isScript ? page : `<!doctype html><meta name="viewport" content="width=device-width"><body>${page}`);
  });
  const site = { url: '', requests, connections: 0, paths: () => requests.map(({ url }) => url) };
  server.on('connection', () => site.connections++);
  server.on('upgrade', ({ url = '', headers }, socket) => {
    requests.push({ url, headers });
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(async () => {
    server.close().closeAllConnections();
  });
  site.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return site;
}

export const redirectTo =
  (location: string): RequestListener =>
  (_request, response) =>
    response.writeHead(302, { location }).end();

export const noAnswer: RequestListener = () => {};

export function renderAt(browser: AppBrowser, url: string, app: Partial<AppAddress> = {}): Promise<Rendering> {
  return browser.render({ projectId: 'app', url, device: 'desktop', ...app }, { signal: never });
}

/** The report on an app's first page. */
export async function firstPage(browser: AppBrowser, pages: string | Pages, atEnd?: Finally): Promise<PageReport> {
  const { url } = await serve(typeof pages === 'string' ? { '/': pages } : pages, atEnd);
  return (await renderAt(browser, url)).pages[0] as PageReport;
}

export const messages = (page?: PageReport) => page?.errors.map(({ message }) => message);

/** Calls one of the browser's tools as a run would. */
export async function callTool(browser: AppBrowser, name: string, input: unknown, app: Partial<AppAddress>) {
  const [trials, saved] = [[], {}];
  const [result] = await new ToolRegistry(browser.tools).execute([{ type: 'tool_call', callId: 'c1', name, input }], {
    app: {
      ready: async () => ({ projectId: 'app', url: '', device: 'desktop', ...app }),
      release: async () => ({ errors: [], refusals: [] }),
      describe: async (errors) => errors.map(({ message }) => `described: ${message}`),
      noteTrial: async (trial) => void trials.push(trial),
      async saveFlow(name, steps) {
        saved[name] = steps;
        return `${name}.json`;
      },
    },
    workspace: { files: { read: async (path) => (path === 'data/é.csv' ? Buffer.from('a,b') : Promise.reject()) } },
  });
  return { ...result, trials, saved };
}

/** Such as `390x844`, from the frame header of a JPEG in base64. */
export function jpegSize(data: string): string {
  const bytes = Buffer.from(data, 'base64');
  let at = 2;
  while (bytes[at + 1] !== 0xc0) at += 2 + bytes.readUInt16BE(at + 2);
  return `${bytes.readUInt16BE(at + 7)}x${bytes.readUInt16BE(at + 5)}`;
}
