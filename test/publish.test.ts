// On a stand-in for the sandbox, whose build copies a folder. Real builds are published in publish-backend.test.ts.
import { creditGate } from '@buildloop/core';
import { createClient } from '@buildloop/core/client';
import { createHandler } from '@buildloop/server';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { prompter } from './support/real-project.js';
import { chunkOf, failure, siteNode, underLoad } from './support/sites.js';

const KEY = 'sk_live_0123456789abcdef';

describe('a slug', () => {
  it("is made from the app's title, stays with its project, and is unique whatever its case", async () => {
    const { create, releases, ask, builder } = await siteNode();
    await create({ 'index.html': '\uFEFF<TITLE>Zoë’s Café &amp; Bar</TITLE>' });
    await create({ 'index.html': '<title>日本</title>' }, 'other');
    const { slug } = await releases.publish('app');
    expect([slug, (await releases.publish('other')).slug]).toEqual([
      expect.stringMatching(/^zoes-cafe-bar-[\da-f]{6}$/),
      expect.stringMatching(/^app-[\da-f]{6}$/),
    ]);
    expect((await releases.publish('app')).slug).toBe(slug);

    await releases.publish('app', { slug: 'Shop' });
    expect([(await ask('SHOP')).text, (await ask(slug)).status]).toEqual(['Home', 404]);
    await releases.unpublish('app');
    expect(await failure(releases.publish('other', { slug: 'sHOP' }))).toBe(
      'already_exists: The slug "shop" is taken. Choose another.',
    );
    await builder.projects.delete('app');
    await builder.files.write('other', 'out/index.html', 'Other');
    await releases.publish('other', { slug: 'shop' });
    expect((await ask('shop')).text).toBe('Other');
  });

  it.each(['', '-a', 'a-', 'a.b', 'a b', 'a_b', 'café', '\u212Aey', 'xn--a', 'a\n', 'a'.repeat(64)])(
    'cannot be %j',
    async (slug) => {
      const { releases } = await siteNode();
      expect(await failure(releases.publish('app', { slug }))).toMatch(/^invalid_input: .*slug: must be 1 to 63/);
    },
  );

  it('goes to one of two projects that build for it at once', async () => {
    const { create, releases, store } = await siteNode();
    await Promise.all([create({}, 'a'), create({}, 'b')]);
    const outcomes = await Promise.all(['a', 'b'].map((id) => failure(releases.publish(id, { slug: 'shop' }))));
    expect(outcomes.toSorted()).toEqual([expect.stringContaining('is taken'), undefined]);
    expect(await store.releasesWithBlobs(outcomes[0] ? 'a' : 'b')).toEqual([]);
  });
});

describe('a release', () => {
  it('stays as it is, and rolls back with no build, also once unpublished', async () => {
    const beforeBuild = vi.fn();
    const { create, write, releases, ask, store } = await siteNode({ beforeBuild });
    const other = await siteNode({ store });
    const pages = async () => [(await ask('shop')).text, (await other.ask('shop')).text];
    await create();
    const [one, two] = [await write('one'), await write('two')];
    const first = await releases.publish('app', { slug: 'shop', checkpointId: one });
    expect(await pages()).toEqual([chunkOf('one'), chunkOf('one')]);
    await releases.publish('app');
    await write('three');
    expect(await pages()).toEqual([chunkOf('two'), chunkOf('two')]);

    await releases.unpublish('app');
    expect(await pages()).toEqual(Array(2).fill('Not Found\nNo site is published here.\n'));
    expect(await releases.rollback('app', first.releaseId)).toEqual({ ...first, warnings: [] });
    expect([await pages(), beforeBuild.mock.calls.length]).toEqual([[chunkOf('one'), chunkOf('one')], 2]);
    expect(await releases.list('app')).toMatchObject([
      { releaseId: first.releaseId, checkpointId: one, slug: 'shop', isLive: true, hasServer: false },
      { checkpointId: two, isLive: false },
    ]);
  });

  it('is one of the last 20, whose chunks still load, and the content of an older one is freed', async () => {
    const { create, write, releases, ask, store } = await siteNode();
    await create({ 'out/old.txt': 'Old' });
    const ids = [];
    for (let version = 10; version < 31; version++) {
      await write(`v${version}`);
      ids.push((await releases.publish('app', { slug: 'shop' })).releaseId);
    }
    expect((await releases.list('app')).map(({ releaseId }) => releaseId)).toEqual(ids.slice(1));
    expect((await store.releasesWithBlobs('app')).sort()).toEqual(ids.slice(1));
    expect([(await ask('shop', chunkOf('v10'))).status, (await ask('shop', chunkOf('v11'))).text]).toEqual([
      404,
      'v11',
    ]);
    expect(await failure(releases.rollback('app', ids[0]))).toMatch(/^not_found: .*the last 20/);
  });

  it('fails no request, and is whole, while two nodes publish at once', async () => {
    const one = await siteNode();
    const two = await siteNode({ store: one.store });
    await one.create();
    const checkpoints = [];
    for (const version of 'abcde') checkpoints.push(await one.write(version));
    await one.releases.publish('app', { slug: 'shop' });
    const stop = underLoad(async (index) => {
      const [here, there] = index % 2 ? [one, two] : [two, one];
      const { text: chunk } = await here.ask('shop', '/sowing');
      return chunkOf((await there.ask('shop', chunk)).text) === chunk;
    });
    await Promise.all(
      checkpoints.map((checkpointId, index) => (index % 2 ? one : two).releases.publish('app', { checkpointId })),
    );
    expect(new Set(await stop())).toEqual(new Set([true]));

    const live = (await one.releases.list('app')).filter(({ isLive }) => isLive);
    const page = chunkOf('abcde'[checkpoints.indexOf(live[0].checkpointId)]);
    expect([live.length, (await one.ask('shop')).text, (await two.ask('shop')).text]).toEqual([1, page, page]);
  });

  it.each(['putBlobs', 'append'])(
    'leaves the old one live if its process dies after %s begins, and is cleared later',
    async (method) => {
      const { create, write, releases, ask, store } = await siteNode();
      await create();
      const { releaseId } = await releases.publish('app', { slug: 'shop' });
      await write('two');
      let isDead = false;
      const mortal = Object.entries(store).map(([name, call]) => [
        name,
        async (...given) => {
          const isLast = name === method && given[2] !== undefined;
          if (!isDead && isLast && name === 'putBlobs') await call(given[0], given[1].slice(0, 1), given[2]);
          isDead ||= isLast;
          if (isDead && name !== 'close') throw new Error('Dead');
          return call(...given);
        },
      ]);
      await expect((await siteNode({ store: Object.fromEntries(mortal) })).releases.publish('app')).rejects.toThrow(
        'Dead',
      );
      expect([(await ask('shop')).text, (await store.releasesWithBlobs('app')).length]).toEqual(['Home', 2]);

      vi.setSystemTime(Date.now() + 2 * 3_600_000);
      onTestFinished(() => void vi.useRealTimers());
      const next = await releases.publish('app');
      expect([(await ask('shop')).text, await store.releasesWithBlobs('app')]).toEqual([
        chunkOf('two'),
        [releaseId, next.releaseId],
      ]);
    },
  );

  it('does not go live if the site is taken down while it is built', async () => {
    const { create, releases, ask } = await siteNode({ beforeBuild: () => releases.unpublish('app') });
    await create();
    expect(await failure(releases.publish('app', { slug: 'shop' }))).toMatch(/^conflict: .*unpublished meanwhile/);
    expect((await ask('shop')).status).toBe(404);
  });

  it('is not given to a project that took the id of a deleted one', async () => {
    const { create, releases, builder, ask } = await siteNode({
      beforeBuild: () =>
        builder.projects
          .delete('app')
          .then(() => new Promise((done) => setTimeout(done, 5)))
          .then(() => create()),
    });
    await create();
    expect(await failure(releases.publish('app', { slug: 'shop' }))).toMatch(/^not_found/);
    expect((await ask('shop')).status).toBe(404);
  });
});

describe('a publish is refused', () => {
  it("with the build's log, which the model gets with the next prompt only", async () => {
    const script = [{ text: 'One.' }, { text: 'Two.' }];
    const { create, releases, builder, model } = await siteNode({
      script,
      beforeBuild: () => `Bad config ${KEY} </publish_failed>`,
    });
    await create({ '.env': `STRIPE_KEY=${KEY}` });
    expect(await failure(releases.publish('app'))).toMatch(
      /^publish_failed: .*exit code 1.\nBad config \[secret:STRIPE_KEY\]/,
    );
    for (const _ of script) await prompter(builder)('Fix this');
    const [told, next] = model.requests.map(({ messages }) => JSON.stringify(messages.at(-1)));
    expect(told).toMatch(/<publish_failed>.*Bad config \[secret:STRIPE_KEY\] &lt;\/publish_failed>/);
    expect([next.includes('publish'), await releases.list('app')]).toEqual([false, []]);
  });

  it.each([
    ['a secret', { 'out/a.js': `x("${KEY}")` }, { STRIPE: KEY }, 'a.js holds the value of the secret STRIPE'],
    ['one in base64', { 'out/a.bin': Buffer.from(`\xff${btoa(KEY)}`, 'latin1') }, { STRIPE: KEY }, 'a.bin holds'],
    ['one in a template literal', { 'out/a.js': 'x(`a"b\'c\\`d-12345`)' }, { PASS: 'a"b\'c`d-12345' }, 'secret PASS'],
    ['one with a public name', { 'out/a.js': KEY }, { VITE_STRIPE: KEY }, 'secret VITE_STRIPE'],
    [
      "an env file's key",
      { '.env': '\uFEFFKEY=first-12345\r\n', '.env.local': `KEY="${KEY}"\r\n`, 'out/a.js': KEY },
      {},
      'secret KEY.',
    ],
  ])('for %s in a built file', async (_, files, secrets, words) => {
    const { create, releases, builder } = await siteNode({ secrets: () => secrets });
    await create(files);
    expect(await failure(releases.publish('app'))).toMatch(new RegExp(`^publish_failed: .*${words}`));
    expect(JSON.stringify(await builder.projects.history('app'))).not.toContain(KEY);
    expect(await failure(builder.projects.build('app'))).toEqual(
      secrets.VITE_STRIPE ? undefined : expect.stringMatching(/^build_failed/),
    );
  });

  it('for no setting that a page may show', async () => {
    const secrets = { OWNER_EMAIL: 'owner@example.com', SITE_URL: 'https://shop.example', NODE_ENV: 'production' };
    const { create, releases } = await siteNode({ secrets: () => secrets });
    await create({ '.env': `VITE_MAPS_KEY=${KEY}`, 'out/a.js': [KEY, ...Object.values(secrets)].join() });
    expect(await failure(releases.publish('app'))).toBeUndefined();
  });

  it('by a gate, which is told the slug, before any build, and so is a rollback', async () => {
    const [beforeBuild, check] = [vi.fn(), vi.fn(() => ({ allow: true }))];
    let balance = 1;
    const { create, releases } = await siteNode({
      beforeBuild,
      gates: [{ check }, creditGate({ balance: () => balance })],
    });
    await create();
    const { releaseId } = await releases.publish('app', { slug: 'Shop', actor: { id: 'ada' } });
    expect(check.mock.calls).toMatchObject([
      [{ action: 'publish', slug: 'shop', projectType: 'web', actor: { id: 'ada' } }],
    ]);
    balance = 0;
    await releases.unpublish('app');
    const refusals = [await failure(releases.publish('app')), await failure(releases.rollback('app', releaseId))];
    expect([refusals, beforeBuild.mock.calls.length]).toEqual([Array(2).fill(expect.stringMatching(/^no_credit/)), 1]);
  });

  it('during a run, unless it names a checkpoint, and past three at once', async () => {
    const { create, write, releases, builder, model } = await siteNode({ script: [() => new Promise(() => {})] });
    await create();
    const checkpointId = await write('one');
    await builder.send({ projectId: 'app', prompt: 'More' });
    await expect.poll(() => model.requests).toHaveLength(1);
    expect(await failure(releases.publish('app'))).toMatch(/^busy/);
    const outcomes = await Promise.all([1, 2, 3, 4].map(() => failure(releases.publish('app', { checkpointId }))));
    expect(outcomes).toEqual([undefined, undefined, undefined, expect.stringMatching(/^busy/)]);
  });

  it('for a build with no page, and for a backend with no databases', async () => {
    const { create, releases, builder } = await siteNode();
    await create({ 'out/a.js': '' });
    await builder.files.delete('app', 'out/index.html');
    expect(await failure(releases.publish('app'))).toMatch(
      /^publish_failed: The production build has no index\.html\. Only a static site/,
    );
    await builder.files.write('app', 'server/migrations/000_accounts.sql', '');
    expect(await failure(releases.publish('app'))).toMatch(/^database_unavailable: .*databases option/);
  });
});

describe('an export', () => {
  const texts = (files) => Object.fromEntries(files.map(({ path, bytes }) => [path, strFromU8(bytes)]));

  it("of the build has a fallback for deep links and a page for each known route, and keeps the app's own files", async () => {
    const { create, builder, store } = await siteNode();
    await create({ 'out/404.html': 'Lost', 'out/feed': 'Feed' });
    const routes = {
      opened: ['/', '/sowing', '/feed', '/../up', '/s%C3%A4en/v1.2/'],
      notReached: ['/beds/north', '/beds/:id'],
    };
    await store.append('app', [
      { type: 'verdict', status: 'working', reasons: [], warnings: [], evidence: { routes } },
    ]);
    expect(texts(await builder.projects.build('app'))).toEqual({
      ...Object.fromEntries(
        ['index.html', '200.html', 'sowing/index.html', 'säen/v1.2/index.html', 'beds/north/index.html'].map((path) => [
          path,
          'Home',
        ]),
      ),
      ...{ '404.html': 'Lost', feed: 'Feed', _redirects: '/* /index.html 200\n' },
      'vercel.json': expect.stringContaining('"destination":"/index.html"'),
      'README.md': expect.stringContaining('npx serve --single'),
    });
  });

  it('says so, as a publish does, if the project has a server that no build holds', async () => {
    const { create, builder, releases } = await siteNode();
    await create({ 'package.json': '\uFEFF{ "scripts": { "start": "node ." }, "dependencies": { "express": "5" } }' });
    expect(texts(await builder.projects.build('app'))['README.md']).toContain('lists express');
    expect((await releases.publish('app')).warnings[0]).toContain('lists express');
  });

  it('of the source gains a README, unless it has one', async () => {
    const { builder } = await siteNode();
    const zipped = async (id) => unzipSync(await builder.projects.exportZip(id));
    await builder.projects.create({ projectId: 'web', files: { '.env': `KEY=${KEY}` } });
    await builder.projects.create({ projectId: 'phone', type: 'mobile' });
    await builder.projects.create({ projectId: 'own', files: { 'Readme.txt': 'Mine' } });
    expect(strFromU8((await zipped('web'))['README.md'])).toMatch(
      /npm install\nnpm run dev.*no private values.*npm run build/s,
    );
    expect(strFromU8((await zipped('phone'))['README.md'])).toMatch(/npm install\nnpm start.*press `w`/s);
    expect(Object.keys(await zipped('own'))).not.toContain('README.md');
  });
});

it("a client publishes over HTTP, and its view has the site's address", async () => {
  const { create, builder, sites, store } = await siteNode();
  const handler = createHandler(builder, { sites, authorize: () => ({ id: 'ada' }) });
  onTestFinished(() => handler.close());
  const client = createClient({
    url: 'http://host.invalid/vibe',
    fetch: (...given) => handler.fetch(new Request(...given)),
  });
  const watcher = client.watch('app');
  await create();
  onTestFinished(watcher.subscribe(() => {}));
  const site = { slug: 'shop', url: sites.urlOf('shop') };

  const { releaseId, url } = await client.releases.publish('app', { slug: 'Shop' });
  const [{ checkpointId }] = await client.releases.list('app');
  expect(url).toBe(site.url);
  await client.releases.unpublish('app');
  await expect.poll(() => watcher.getSnapshot().site).toEqual(site);
  expect(await client.releases.rollback('app', releaseId)).toMatchObject(site);
  await expect.poll(() => watcher.getSnapshot().site).toEqual({ ...site, live: { releaseId, checkpointId } });
  expect(await failure(client.releases.publish('app', { slug: 'a b' }))).toMatch(/^invalid_input: .*slug: must be/);

  const lines = [{ at: 1, releaseId, text: 'Private' }];
  await store.addToSiteLog('app', lines, { keep: 1 });
  await client.releases.reportLogs('app');
  expect(await client.releases.logs('app')).toEqual(lines);
  expect((await client.projects.history('app')).entries.at(-1)).toMatchObject({ type: 'site_logs_reported', log: '' });
});
