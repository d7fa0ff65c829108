import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { memoryStore, Orchestrator, type SandboxProvider } from '@buildloop/core';
import { memorySandbox, scriptedModel } from '@buildloop/core/testing';
import { createSiteServer, type SiteServerOptions } from '@buildloop/server';
import { expect, onTestFinished } from 'vitest';
import type { AtEnd } from './machine.js';

interface Asked {
  method?: string;
  headers?: Record<string, string>;
  body?: unknown;
}

/** A site server on a port of its own. `ask` sends a path as it is written, and decodes nothing. */
export async function serveSites(
  builder: Orchestrator,
  options: Partial<SiteServerOptions> = {},
  atEnd: AtEnd = onTestFinished,
) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const errors: unknown[] = [];
  const onError = (error: unknown) => void errors.push(error);
  const sites = createSiteServer(builder, { url: `http://*.localhost:${port}`, onError, ...options });
  server.on('request', sites.listener).on('upgrade', sites.upgrade);
  atEnd(() => sites.close().then(() => void server.close().closeAllConnections()));

  async function ask(slug: string, path = '/', { method, headers, body }: Asked = {}) {
    const json = body !== undefined && { 'content-type': 'application/json' };
    const sent = request({
      host: '127.0.0.1',
      port,
      path,
      method,
      headers: { host: `${slug}.localhost:${port}`, ...json, ...headers },
    });
    const [answer] = await once(sent.end(JSON.stringify(body)), 'response');
    const bytes = await buffer(answer);
    return { status: answer.statusCode, headers: answer.headers, bytes, text: bytes.toString() };
  }
  return { sites, port, errors, ask };
}

/** Publishes the project `app`, which has a backend, and signs up on its site. */
export async function expectToBePublished(builder: Orchestrator) {
  const { sites, ask, errors } = await serveSites(builder);
  const { slug } = await builder.releases.publish('app');
  const body = { name: 'Ben', email: 'ben@example.com', password: 'correct horse' };
  const { status } = await ask(slug, '/api/auth/sign-up/email', {
    method: 'POST',
    body,
    headers: { origin: sites.urlOf(slug) },
  });
  const { rows } = await builder.projects.data.query('app', 'select name from users', { env: 'live' });
  expect([status, rows, errors]).toEqual([200, [{ name: 'Ben' }], []]);
}

/** Keeps several requests going at once, until the function that it gives is called. That gives all their results. */
export function underLoad<Result>(visit: (index: number) => Promise<Result>, lanes = 6) {
  const results: (Result | string)[] = [];
  let isOver = false;
  let count = 0;
  const lane = async () => {
    while (!isOver) results.push(await visit(count++).catch(String));
  };
  const running = Array.from({ length: lanes }, lane);
  return async () => {
    isOver = true;
    await Promise.all(running);
    return results;
  };
}

/** A stand-in for a sandbox, whose build is the project's folder `out`, less any `~` in a name. `beforeBuild` can hold it up, or fail it. */
export function copyingSandbox(beforeBuild?: () => unknown): SandboxProvider {
  return memorySandbox({
    // So that a backend's packages count as installed.
    files: { 'node_modules/better-auth/package.json': '{}' },
    async onCommand(command, { kind, sandbox }) {
      const folder = kind === 'command' && /node_modules\/\.buildloop-build-[\w/-]+/.exec(command)?.[0];
      if (!folder) return undefined;
      const failure = await beforeBuild?.();
      if (typeof failure === 'string') return { output: failure, exitCode: 1 };
      const paths = (await sandbox.scan({ under: ['out'], skip: [], maxFiles: 1_000 })).map(({ path }) => path);
      const reads = await sandbox.readFiles(paths, { maxBytes: 1e8 });
      await sandbox.writeFiles(
        reads.map(({ bytes }, index) => ({ path: paths[index].replace('out', folder).replace('~', ''), bytes })),
      );
      return {};
    },
  });
}

export const failure = (promise: Promise<unknown>) =>
  promise.then(
    () => undefined,
    ({ code, message }) => `${code}: ${message}`,
  );

export const chunkOf = (version: string) => `/assets/index-${version.padEnd(8, '0')}.js`;

/** An engine on that stand-in, with a site server. Another node takes its `store`. */
export async function siteNode({ beforeBuild, sites, script = [], store = memoryStore(), ...options } = {}) {
  const model = scriptedModel(script);
  const faults: unknown[] = [];
  const onError = (error: unknown) => faults.push(error);
  const sandbox = copyingSandbox(beforeBuild);
  const builder = new Orchestrator({ models: { default: model }, sandbox, store, checks: false, onError, ...options });
  onTestFinished(() => builder.close());
  const { projects, files, releases } = builder;
  return {
    ...(await serveSites(builder, sites)),
    ...{ builder, releases, model, store, faults },
    create: (more = {}, projectId = 'app') =>
      projects.create({ projectId, files: { 'package.json': '{}', 'out/index.html': 'Home', ...more } }),
    /** Replaces the chunk, and the page, which is that chunk's path. Gives the checkpoint. */
    async write(version: string) {
      for (const { path } of await files.list('app')) if (path.includes('/index-')) await files.delete('app', path);
      await files.write('app', `out${chunkOf(version)}~`, version);
      return (await files.write('app', 'out/index.html', chunkOf(version))).checkpointId;
    },
  };
}
