// Published sites: files beside sirv, memory as sites are added, the time to wake a server, and a release under load.
import assert from 'node:assert/strict';
import { fork, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Orchestrator } from '../packages/core/dist/index.js';
import { memorySandbox, scriptedModel } from '../packages/core/dist/testing.js';
import { localDatabases } from '../packages/databases/dist/index.js';
import { localSandbox } from '../packages/sandbox-local/dist/index.js';
import { createSiteServer } from '../packages/server/dist/index.js';
import { sqliteStore } from '../packages/store-sql/dist/index.js';
import { median, printTable, printTimes, range, ratio, whole } from './report.mjs';
import { sampleStep } from './sample-app.mjs';
import { load } from './sites/load.mjs';

const FILES = { rounds: 5, ms: 3_000, connections: 32 };
const SITE_COUNTS = [1, 100, 250, 500, 750, 1_000];
const WAKE = { rounds: 7, idleMs: 1_000 };
const root = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
const storePath = join(root, 'store.db');
const children = [];

const engine = (steps, options) =>
  new Orchestrator({
    ...{
      models: { default: scriptedModel(steps) },
      store: sqliteStore(storePath),
      checks: false,
      onError: console.error,
    },
    ...{ sandbox: localSandbox({ root }), ...options },
  });
const eachOnce = (items) => () => items.shift();

async function save(path, bytes) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, bytes);
}

async function fileServer(...args) {
  const child = fork(new URL('sites/file-server.mjs', import.meta.url), args, { execArgv: ['--expose-gc'] });
  children.push(child);
  const [port] = await once(child, 'message');
  return { port, ask: async (what) => child.send(what) && (await once(child, 'message'))[0] };
}

/** The sample app's page, script, styles and one font, from a real build. sirv gets the very bytes of the release. */
async function compareFiles() {
  const builder = engine([sampleStep, sampleStep]);
  await (await builder.send({ projectId: 'sample', prompt: 'Go' })).result;
  await builder.releases.publish('sample', { slug: 'sample' });
  const site = await builder.releases.site('sample');
  const built = (await builder.projects.build('sample')).map(({ path }) => path);
  const paths = [/^index/, /\.js$/, /\.css$/, /inter-latin-wght.*woff2$/].map((name) =>
    built.find((path) => name.test(path)),
  );
  for (const path of paths) {
    const { identity, br } = await site.fileAt(path);
    await save(join(root, 'files', path), identity.read(0, identity.size));
    if (br) await save(join(root, 'files', `${path}.br`), br.read(0, br.size));
  }
  await builder.close();

  const servers = {
    sirv: await fileServer('sirv', join(root, 'files')),
    Buildloop: await fileServer('buildloop', storePath),
  };
  const requests = paths.map((path) => ({ slug: 'sample', path: `/${path}` }));
  const sizes = await Promise.all(
    Object.values(servers).map(async ({ port }) => (await load(port, 1, eachOnce([...requests]))).bytes),
  );
  assert.equal(sizes[0], sizes[1]);
  const results = { sirv: [], Buildloop: [] };
  for (let round = 0; round <= FILES.rounds; round++) {
    for (const [name, { port, ask }] of Object.entries(servers)) {
      const [before, start] = [await ask('cpu'), performance.now()];
      let count = 0;
      const next = () => performance.now() - start < FILES.ms && requests[count++ % requests.length];
      const { statuses } = await load(port, FILES.connections, next);
      assert.deepEqual(statuses, { 200: count });
      const rate = (count * 1_000) / (performance.now() - start);
      if (round > 0) results[name].push({ rate, cpu: (((await ask('cpu')).cpuMs - before.cpuMs) * 1_000) / count });
    }
  }
  const of = (name, field) => results[name].map((result) => result[field]);
  printTable(
    `Four files of ${whole(sizes[0] / 1_000)} kB in all, on ${FILES.connections} connections: ${FILES.rounds} interleaved rounds`,
    [
      ['', 'Requests a second', 'Range', 'Ratio', 'CPU for each, µs'],
      ...Object.keys(results).map((name) => {
        const rates = of(name, 'rate');
        return [
          name,
          whole(median(rates)),
          range(rates),
          ratio(median(rates), median(of('sirv', 'rate'))),
          whole(median(of(name, 'cpu'))),
        ];
      }),
    ],
  );
}

/** Each site has 400 kB of its own, from a stand-in for the build. */
async function measureMemory() {
  const paths = ['index.html', 'assets/a.js', 'assets/b.woff2', 'assets/c.png'];
  const sandbox = memorySandbox({
    async onCommand(command, { kind, sandbox }) {
      if (kind !== 'command') return undefined;
      const [folder] = /node_modules\/\S+/.exec(command);
      await sandbox.writeFiles(paths.map((path) => ({ path: `${folder}/${path}`, bytes: randomBytes(100_000) })));
      return {};
    },
  });
  const builder = engine([], { sandbox });
  const slugs = Array.from({ length: SITE_COUNTS.at(-1) }, (_, index) => `site-${index}`);
  const waiting = slugs.values();
  const lane = async () => {
    for (const slug of waiting) {
      await builder.projects.create({ projectId: slug, files: { 'package.json': '{}' } });
      await builder.releases.publish(slug, { slug });
    }
  };
  await Promise.all(Array.from({ length: 8 }, lane));
  await builder.close();

  const { port, ask } = await fileServer('buildloop', storePath);
  const rows = [];
  for (const count of SITE_COUNTS) {
    // The same number of requests each time, spread over more sites.
    const requests = slugs.flatMap((_, index) =>
      paths.map((path) => ({ slug: slugs[index % count], path: `/${path}` })),
    );
    const start = performance.now();
    assert.deepEqual((await load(port, 8, eachOnce(requests))).statuses, { 200: slugs.length * paths.length });
    const rate = (slugs.length * paths.length * 1_000) / (performance.now() - start);
    const { heapUsed, arrayBuffers, rss } = await ask('memory');
    rows.push([whole(count), ...[heapUsed, arrayBuffers, rss].map((bytes) => (bytes / 1e6).toFixed(1)), whole(rate)]);
  }
  printTable("One process's memory as it serves more sites, MB", [
    ['Sites', 'Heap', 'Buffers', 'RSS', 'Requests a second'],
    ...rows,
  ]);
}

async function measureServer() {
  const databases = localDatabases({ root: join(root, 'databases') });
  const steps = [{ calls: [{ name: 'add_backend', input: {} }] }, { text: 'Done.' }];
  const builder = engine(steps, { databases, idleTimeoutMs: WAKE.idleMs });
  const sites = createSiteServer(builder, { url: 'http://*.localhost', onError: console.error });
  const server = createServer(sites.listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const SESSION = { slug: 'app', path: '/api/auth/get-session' };
  try {
    await (await builder.send({ projectId: 'app', prompt: 'Go' })).result;
    await builder.releases.publish('app', { slug: 'app' });
    for (const { path, bytes } of await builder.projects.build('app')) await save(join(root, 'app', path), bytes);
    const env = { DATABASE_URL: await databases.open('bare'), HOST: '127.0.0.1', PORT: '0', NODE_ENV: 'production' };
    const firstAnswer = async (at) => assert.deepEqual((await load(at, 1, eachOnce([SESSION]))).statuses, { 200: 1 });
    const contenders = {
      async 'Node alone, on the same build'() {
        const child = spawn(process.execPath, ['--enable-source-maps', 'server/dist/main.js'], {
          cwd: join(root, 'app'),
          env,
        });
        children.push(child);
        await firstAnswer(Number(/\d+/.exec((await once(child.stdout, 'data'))[0])));
        child.kill();
      },
      'A sleeping site': () => firstAnswer(port),
      'The next request': () => firstAnswer(port),
    };
    const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
    for (let round = 0; round <= WAKE.rounds; round++) {
      // Only the two previews' folders are left once the server has stopped.
      while ((await readdir(join(root, 'projects'))).length > 2) await sleep(100);
      for (const [name, measure] of Object.entries(contenders)) {
        const start = performance.now();
        await measure();
        if (round > 0) times[name].push(performance.now() - start);
      }
    }
    printTimes('To the first answer from /api, with the database awake', times, Object.keys(times)[0]);

    await builder.files.write('app', 'server/migrations/001_bio.sql', 'alter table users add bio text;');
    await builder.files.write('app', 'public/new.txt', 'New');
    let [count, isOver] = [0, false];
    const requests = [
      { slug: 'app', path: '/' },
      { slug: 'app', path: '/api/uploads/00000000-0000-0000-0000-000000000000' },
    ];
    const loading = load(port, 8, () => !isOver && requests[count++ % 2]);
    await builder.releases.publish('app');
    await sleep(2_000);
    isOver = true;
    const { statuses } = await loading;
    // Each request for the missing upload reads the database, and 404 is its right answer.
    const [pages, reads] = [Math.min(statuses[200], Math.ceil(count / 2)), Math.min(statuses[404], count >> 1)];
    printTable('While a release with a new column is built and goes live', [
      ['Pages', 'Reads of the database', 'Failed'],
      [pages, reads, count - pages - reads].map(whole),
    ]);
    assert.equal(pages + reads, count, JSON.stringify(statuses));
  } finally {
    await sites.close();
    server.close();
    await builder.close();
  }
}

try {
  await compareFiles();
  await measureMemory();
  await measureServer();
} finally {
  for (const child of children) child.kill();
  await rm(root, { recursive: true, force: true });
}
