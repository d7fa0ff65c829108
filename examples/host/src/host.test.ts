import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, get, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { BuildEvent } from '@buildloop/core';
import { createClient } from '@buildloop/core/client';
import { describe, expect, it, onTestFinished } from 'vitest';
import { anthropicSse } from '../../../packages/provider-adapters/test/anthropic-wire.js';
import { ADD_BACKEND } from '../../../test/support/backend.js';
import { bubblewrapWorks, chromiumPath } from '../../../test/support/machine.js';
import { modelEndpoint } from '../../../test/support/model-endpoint.js';
import { has } from '../../../test/support/needs.js';
import { psql, usePostgres, withPostgres } from '../../../test/support/postgres.js';
import { edit, sandboxRoot, write } from '../../../test/support/real-project.js';
import { useRedis, withRedis } from '../../../test/support/redis.js';

const JWT_SECRET = 's'.repeat(32);
const SLOWLY = { timeout: 240_000 };
/** What a template's install needs, and none of the developer's keys. */
const INHERITED = Object.fromEntries(
  Object.entries(process.env).filter(([name]) =>
    /^(PATH|HOME|NODE_EXTRA_CA_CERTS|npm_config_.*|.*_proxy)$/i.test(name),
  ),
);

function start(name: string, env: Record<string, string>, ...args: string[]) {
  const script = fileURLToPath(new URL(`../dist/${name}.js`, import.meta.url));
  const child = spawn(process.execPath, [script, ...args], { env: { ...INHERITED, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) child[stream].on('data', (more) => (output[stream] += more));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  onTestFinished(async () => void (child.kill('SIGKILL') && (await ended)));
  return {
    ended,
    kill: () => child.kill('SIGKILL'),
    says: (words: string) => expect.poll(() => output.stdout + output.stderr).toContain(words),
    async stop() {
      child.kill('SIGTERM');
      expect(await ended).toMatchObject({ code: 0, stderr: '' });
    },
  };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Node does not resolve `*.localhost` everywhere. */
async function visit(address: string): Promise<string> {
  const { port, host, pathname: path } = new URL(address);
  const headers = { host, accept: 'text/html', 'sec-fetch-mode': 'navigate' };
  const [response] = await once(get({ host: '127.0.0.1', port, path, headers, agent: false }), 'response');
  return `${(response as IncomingMessage).statusCode} ${await text(response)}`;
}

describe('the built host', () => {
  const postgres = usePostgres();
  const redis = useRedis();

  it('names each variable that is missing or wrong, and shows no value', async () => {
    const env = { REDIS_URL: 'cache:hunter2', JWT_SECRET: 'hunter2', PORT: '80a', SANDBOX: 'vm', CONCURRENCY: '0' };
    const named = async (name: string) => {
      const { code, stderr } = await start(name, { ...env, APP_ORIGINS: 'https://app.example.com, *' }).ended;
      expect([code, stderr]).toEqual([1, expect.not.stringContaining('hunter2')]);
      return stderr.match(/^\S+/gm)?.join(' ');
    };
    expect(await Promise.all(['api', 'worker', 'token'].map(named))).toEqual([
      'DATABASE_URL REDIS_URL SANDBOX JWT_SECRET PORT APP_ORIGINS',
      'DATABASE_URL REDIS_URL SANDBOX ANTHROPIC_API_KEY CONCURRENCY',
      'JWT_SECRET',
    ]);
    expect(await start('token', { JWT_SECRET }, 'a:b').ended).toMatchObject({ code: 1, stdout: '' });
  });

  it.runIf(withPostgres && withRedis && has('bubblewrap', bubblewrapWorks) && has('Chromium', chromiumPath))(
    'builds a web app with a stand-in model, serves it through the proxy, publishes it, and drains on SIGTERM',
    { timeout: 600_000 },
    async () => {
      let release = (_body: string): void => {};
      const model = await modelEndpoint([
        anthropicSse({
          calls: [
            edit('index.html', 'New app', 'Soup shop'),
            write('src/App.tsx', 'export default function App() {\n  return <h1>Leek soup, every day</h1>;\n}\n'),
          ],
        }),
        anthropicSse({ text: 'The shop is ready.' }),
        new Promise((resolve) => {
          release = resolve;
        }),
      ]);
      const PORT = String(await freePort());
      const shared = {
        DATABASE_URL: await postgres.newDatabase(),
        REDIS_URL: (await redis()).url,
        SANDBOX: 'local',
        SANDBOX_ROOT: await sandboxRoot(),
      };
      const clientOf = async (tenant: string) => {
        const { stdout } = await start('token', { JWT_SECRET }, tenant).ended;
        return createClient({ url: `http://127.0.0.1:${PORT}/vibe`, token: stdout.trim() });
      };
      const firstApi = start('api', { ...shared, JWT_SECRET, PORT });
      const [client, stranger] = await Promise.all([clientOf('acme'), clientOf('acme-2'), firstApi.says('Serving')]);

      const projectId = 'acme:soup';
      const events: BuildEvent[] = [];
      const endings = () => events.filter(({ type }) => type === 'run_finished');
      const leaving = new AbortController();
      onTestFinished(() => leaving.abort());
      const following = (async () => {
        for await (const event of client.events(projectId, { signal: leaving.signal })) events.push(event);
      })();

      // The run outlives the node that took it, and so does the client's stream.
      await client.send({ projectId, prompt: 'A soup shop' });
      await expect.poll(() => events).toMatchObject([{ type: 'run_started', actor: { id: 'acme:developer' } }]);
      await firstApi.stop();
      const api = start('api', { ...shared, JWT_SECRET, PORT, CUSTOM_DOMAINS: 'Soup.example=soup' });
      const worker = start('worker', { ...shared, ANTHROPIC_API_KEY: 'stand-in', ANTHROPIC_BASE_URL: model.url });
      await expect.poll(endings, SLOWLY).toMatchObject([{ status: 'completed', verdict: { status: 'working' } }]);

      const { previewUrl } = await client.projects.get(projectId);
      expect(previewUrl).toMatch(new RegExp(`^http://[0-9a-f]{32}\\.localhost:${PORT}$`));
      expect(events).toContainEqual(expect.objectContaining({ type: 'preview_url', url: previewUrl }));
      expect(await visit(`${previewUrl}/`)).toMatch(/^200 .*<title>Soup shop</s);
      expect(await visit(`${previewUrl}/src/App.tsx`)).toMatch(/^200 .*Leek soup, every day/s);
      expect((await client.projects.list()).projects).toMatchObject([{ id: projectId }]);
      expect((await stranger.projects.list()).projects).toEqual([]);
      await expect(stranger.files.list(projectId)).rejects.toMatchObject({ code: 'forbidden' });

      await expect(stranger.releases.publish(projectId)).rejects.toMatchObject({ code: 'forbidden' });
      const site = `http://soup.sites.localhost:${PORT}`;
      expect(await client.releases.publish(projectId, { slug: 'soup' })).toMatchObject({ url: site, warnings: [] });
      for (const origin of [site, `http://soup.example:${PORT}`])
        expect(await visit(`${origin}/leek`)).toMatch(/^200 .*<title>Soup shop</s);

      // The model's reply comes only after the signal.
      await client.send({ projectId, prompt: 'Which soup is on?' });
      await expect.poll(() => model.requests, SLOWLY).toHaveLength(3);
      const stopping = worker.stop();
      await worker.says('Draining');
      release(anthropicSse({ text: 'Leek.' }));
      await stopping;
      await expect.poll(endings).toMatchObject([{ status: 'completed' }, { status: 'completed' }]);
      expect(events.filter(({ type }) => type === 'run_parked')).toEqual([]);

      // With no worker left, a visit has the API node start the preview.
      await expect.poll(() => visit(`${previewUrl}/`), SLOWLY).toMatch(/^200 .*<title>Soup shop</s);
      await api.stop();
      leaving.abort();
      await following;
    },
  );

  it.runIf(withPostgres && withRedis && has('bubblewrap', bubblewrapWorks))(
    'loses no data when a worker is killed in the middle of a migration',
    { timeout: 600_000 },
    async () => {
      const migration = (name: string, sql: string) => write(`server/migrations/${name}.sql`, sql);
      // A sequence is not rolled back, so only the first attempt on the preview's own database is slow.
      const slow = `alter table notes rename text to body; update notes set body = body || '!';
        select pg_sleep(5) where current_database() !~ '_t' and nextval('attempts') = 1;`;
      const first = "create sequence attempts; create table notes as select 'Leek' as text;";
      const model = await modelEndpoint([
        anthropicSse({ calls: [ADD_BACKEND, migration('001', first)] }),
        anthropicSse({ calls: [migration('002', slow)] }),
        new Promise(() => {}),
      ]);
      const PORT = String(await freePort());
      const shared = {
        DATABASE_URL: await postgres.newDatabase(),
        REDIS_URL: (await redis()).url,
        SANDBOX: 'local',
        SANDBOX_ROOT: await sandboxRoot(),
      };
      const startWorker = () =>
        start('worker', { ...shared, ANTHROPIC_API_KEY: 'stand-in', ANTHROPIC_BASE_URL: model.url });
      const [api, doomed] = [start('api', { ...shared, JWT_SECRET, PORT }), startWorker()];
      const [{ stdout: token }] = await Promise.all([
        start('token', { JWT_SECRET }, 'acme').ended,
        api.says('Serving'),
      ]);
      const client = createClient({ url: `http://127.0.0.1:${PORT}/vibe`, token: token.trim() });
      const projectId = 'acme:notes';
      await client.send({ projectId, prompt: 'Notes' });

      const sleepers = "select count(*) from pg_stat_activity where wait_event = 'PgSleep'";
      await expect.poll(() => psql(shared.DATABASE_URL, sleepers), { ...SLOWLY, interval: 250 }).toBe('1');
      doomed.kill();
      const rows = async (sql: string) => (await client.projects.data.query(projectId, sql)).rows;
      expect(await rows('select * from notes')).toEqual([{ text: 'Leek' }]);

      startWorker();
      await expect.poll(() => model.requests, SLOWLY).toHaveLength(3);
      expect(await rows('select * from notes')).toEqual([{ body: 'Leek!' }]);
      expect(await rows('select count(*) from _migrations')).toEqual([{ count: 3 }]);
      expect(Buffer.from(await client.projects.data.export(projectId)).toString()).toContain("('Leek!')");
    },
  );
});
