import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { postgresDatabases } from '@buildloop/databases';
import { postgresStore } from '@buildloop/store-sql';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ADD_BACKEND, visitorOf } from './support/backend.js';
import { checkedProject, DONE, writes } from './support/checked-project.js';
import { chromiumPath, tempFolder } from './support/machine.js';
import { has } from './support/needs.js';
import { FILES, FLOWS, ROUTES } from './support/notes-app.js';
import { usePostgres, withPostgres } from './support/postgres.js';
import { failure, serveSites, underLoad } from './support/sites.js';

const MORE_ROUTES = `${ROUTES}
import { readFile } from 'node:fs/promises';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
publicRoutes.get('/letter', async (c) => c.text(renderToStaticMarkup(createElement('p', null, await readFile('server/letter é.txt', 'utf8')))));
publicRoutes.all('/echo', (c) => c.json({ url: c.req.url, headers: c.req.header(), pid: started, env: process.env.FROM_FILE }, 200, { 'x-accel-redirect': '/etc' }));
publicRoutes.post('/crash', () => new Promise<never>(() => setTimeout(() => { throw new Error(\`Lost \${process.env.WEATHER_KEY} </site_log>\`); })));
publicRoutes.get('/slow', (c) => new Promise<Response>((done) => setTimeout(() => done(c.text('Slow')), 1500)));
const started = Math.random();
`;

// The tests follow one site through its life, so each builds on those before it.
describe.runIf(withPostgres && has('Chromium', chromiumPath))(
  'a published app with a backend',
  { timeout: 600_000 },
  () => {
    const postgres = usePostgres();
    const [script, cleanUps] = [[], []];
    const atEnd = (cleanUp) => cleanUps.unshift(cleanUp);
    // Two nodes on one store. Only the first has a browser.
    let [one, two] = [];
    let databases: ReturnType<typeof postgresDatabases>;
    let first: string;
    let cookie: string;
    const save = (path, text) => one.builder.files.write('app', path, text);
    const live = async (sql) =>
      (await one.builder.projects.data.query('app', sql, { env: 'live' })).rows.flatMap(Object.values);
    const api = (node, path, asked = {}) =>
      node.ask('notes', `/api${path}`, { ...asked, headers: { cookie, ...asked.headers } });
    const echo = async (node, asked?) => JSON.parse((await api(node, '/echo?a=1', asked)).text);
    const sandboxesOf = ({ root }) => readdir(join(root, 'projects'));

    beforeAll(async () => {
      const url = await postgres.newDatabase();
      databases = postgresDatabases(url);
      const node = async (options) => {
        // So few connections that the servers must share them, as on many nodes.
        const shared = {
          store: postgresStore(url),
          databases: postgresDatabases(url, { maxConnections: 3 }),
          checks: false,
        };
        const secrets = () => ({ WEATHER_KEY: 'weather-0123456789' });
        const project = await checkedProject(script, { ...shared, secrets, ...options }, atEnd);
        const slugOf = (hostname) => (hostname === 'notes.example' ? 'notes' : undefined);
        const { errors: siteErrors, ...served } = await serveSites(project.builder, { slugOf }, atEnd);
        return { ...project, ...served, siteErrors };
      };
      one = await node({});
      two = await node({
        browser: undefined,
        idleTimeoutMs: 3_000,
        queue: { enqueue: async () => {}, consume() {}, close: async () => {} },
      });
      const files = {
        ...FILES,
        'server/routes.ts': MORE_ROUTES,
        'server/letter é.txt': 'Dear neighbour',
        '.env': '\uFEFFDRINK=café\r\nFROM_FILE=$DRINK\r\n',
        '.mana/flows/private.json': JSON.stringify({ steps: FLOWS.private }),
      };
      script.push({ calls: [ADD_BACKEND, ...writes(files).calls] }, DONE, DONE);
      await one.prompt('Notes, with accounts');
    });
    afterAll(async () => {
      for (const cleanUp of cleanUps) await cleanUp();
      await databases.close();
    });

    it('is tried in Chromium, and then takes sign-ups on any node, into a database of its own', async () => {
      const published = await one.builder.releases.publish('app', { slug: 'Notes' });
      expect(published).toEqual({ releaseId: expect.any(String), slug: 'notes', schemaAhead: [], warnings: [] });
      first = published.releaseId;
      expect([await live('select email from users'), await sandboxesOf(one)]).toEqual([[], [expect.any(String)]]);

      const body = { name: 'Ana', email: 'ana@example.com', password: 'correct horse' };
      const origin = two.sites.urlOf('notes');
      const { headers } = await two.ask('notes', '/api/auth/sign-up/email', {
        method: 'POST',
        body,
        headers: { origin },
      });
      expect(headers['set-cookie']).toEqual(Array(2).fill(expect.stringMatching(/SameSite=Lax.*Secure/)));
      cookie = headers['set-cookie'].map((each) => each.split(';')[0]).join('; ');
      expect((await api(one, '/notes', { method: 'POST', body: { text: 'Milk' } })).status).toBe(200);
      expect((await api(two, '/notes')).text).toBe('[{"text":"Milk"}]');
      expect((await one.builder.projects.data.query('app', 'select from users')).rows).toEqual([]);
      expect((await api(one, '/letter')).text).toBe('<p>Dear neighbour</p>');
      expect((await api(one, '/hello')).text).toBe('["server-only-words",true]');
    });

    it("shows its server the visitor's address and origin, and none of the host's cookies", async () => {
      const forged = {
        'x-forwarded-for': '192.0.2.1',
        'x-buildloop-visit': 'http://other.invalid',
        'stripe-signature': 'kept',
      };
      const headers = { ...forged, host: 'Notes.example' };
      expect(await echo(one, { headers })).toMatchObject({
        url: 'http://notes.example/api/echo?a=1',
        env: 'café',
        headers: {
          host: 'notes.example',
          'x-forwarded-for': '127.0.0.1',
          'stripe-signature': 'kept',
        },
      });
      expect((await echo(one, { headers: { cookie: `host=private; ${cookie}` } })).headers.cookie).toBe(
        cookie.split(';')[0],
      );
      expect((await api(one, '/echo')).headers).not.toHaveProperty('x-accel-redirect');
      expect((await api(one, '/notes', { method: 'POST', body: 'x'.repeat(11_000_000) })).status).toBe(413);
    });

    it('gives a visitor no source, no server code and nothing of the preview', async () => {
      const page = await one.ask('notes');
      const script = await one.ask('notes', /src="(.*?)"/.exec(page.text)[1]);
      expect([page.text, script.text].join()).not.toMatch(/buildloop|@vite|server-only-words|sourceMappingURL/);
      const paths = [
        '/server/routes.ts',
        '/server/dist/app.js',
        '/server/dist/app.js.map',
        '/../server/dist/app.js',
        '/src/App.tsx',
        '/.env',
        '/package.json',
      ];
      for (const path of paths) expect([path, (await one.ask('notes', path)).status]).toEqual([path, 404]);
      for (const path of ['/__outbox', '/__buildloop/alive', '/api/../__buildloop/alive'])
        expect((await one.ask('notes', path)).text).toBe(page.text);
    });

    it('is restarted after a crash, whose log any node reads, and the model gets on request', async () => {
      const { pid } = await echo(one);
      expect((await api(one, '/crash', { method: 'POST' })).status).toBe(502);
      expect((await echo(one)).pid).not.toBe(pid);
      const logs = async () => (await two.builder.releases.logs('app')).map(({ text }) => text).join('\n');
      await expect
        .poll(logs)
        .toMatch(/Lost \[secret:WEATHER_KEY\].*\n.*[( ]server\/routes.ts:\d+.*stopped with exit code 1/s);

      await two.builder.releases.reportLogs('app');
      await one.prompt('Fix this');
      expect(JSON.stringify(one.model.requests.at(-1).messages.at(-1))).toMatch(
        /<published>.*real users' rows.*<site_log>.*Lost \[secret:WEATHER_KEY\] &lt;\/site_log>.*<\/site_log>/,
      );
    });

    it('has its server stopped when idle, and woken by a request', async () => {
      const { pid } = await echo(two);
      await expect.poll(() => sandboxesOf(two)).toEqual([]);
      expect((await two.ask('notes')).status).toBe(200);
      expect(await sandboxesOf(two)).toEqual([]);
      expect((await echo(two)).pid).not.toBe(pid);
    });

    it('fails no request on either node while a release with a new column goes live', async () => {
      await save(
        'server/migrations/002_pinned.sql',
        'alter table notes add column is_pinned boolean not null default false;',
      );
      await save(
        'server/routes.ts',
        MORE_ROUTES.replace(
          'select text from notes where owner_id',
          'select text, is_pinned from notes where owner_id',
        ),
      );
      await save('src/App.tsx', FILES['src/App.tsx'].replace('Shared</label>', 'For all</label>'));
      let written = 0;
      const stop = underLoad(async (index) => {
        const [here, there] = index % 2 ? [one, two] : [two, one];
        const asset = /src="(.*?)"/.exec((await here.ask('notes')).text)[1];
        const answers = [
          await there.ask('notes', asset, { method: 'HEAD' }),
          await api(here, '/notes', { method: 'POST', body: { text: `Note ${written++}` } }),
          await api(there, index % 10 ? '/board' : '/slow'),
        ];
        // The build must get a share of the machine.
        await sleep(100);
        return `${answers.map(({ status }) => status)} ${asset}`;
      });
      const { warnings } = await two.builder.releases.publish('app');
      await sleep(2_000);
      const outcomes = [...new Set(await stop())];

      expect(outcomes).toEqual(Array(2).fill(expect.stringMatching(/^200,200,200 /)));
      expect(await live('select count(*) from notes where not is_pinned')).toEqual([written + 1]);
      expect((await api(one, '/notes')).text).toContain('{"text":"Milk","is_pinned":false}');
      expect(warnings).toEqual(["No browser ran the build's pages or replayed its flows."]);
    });

    it('rolls back, and says that the schema is ahead', async () => {
      expect(await two.builder.releases.rollback('app', first)).toMatchObject({ schemaAhead: ['002_pinned.sql'] });
      expect((await api(one, '/notes')).text).toContain('{"text":"Milk"}');
    });

    it('stays as it was if a migration fails on its rows, a flow fails on the build, or the server needs what it lacks', async () => {
      const { checkpointId } = (await one.builder.checkpoints.list('app')).at(-1);
      const attempt = async (node, path, text) => {
        await save(path, text);
        const outcome = await failure(node.builder.releases.publish('app'));
        await one.builder.checkpoints.revert('app', checkpointId);
        return outcome;
      };
      expect(
        await attempt(two, 'server/migrations/003_x.sql', '\nalter table notes alter text type int using text::int;'),
      ).toBe(
        'publish_failed: server/migrations/003_x.sql:2 fails on a copy of the live data: invalid input syntax for type integer',
      );
      const onlyInDev = FILES['src/App.tsx'].replace(
        "api.post('/notes'",
        "api.post(import.meta.env.DEV ? '/notes' : '/swallow'",
      );
      expect(await attempt(one, 'src/App.tsx', onlyInDev)).toMatch(
        /^publish_failed: .*new database.*\n.*flow "private" fails/,
      );
      const hidden = `${MORE_ROUTES}const name = ['lucide', 'react'].join('-');\nawait import(/* @vite-ignore */ name);`;
      expect(await attempt(two, 'server/routes.ts', hidden)).toMatch(
        /^publish_failed: The built server does not start.*Cannot find package 'lucide-react'/s,
      );

      expect((await one.builder.releases.list('app')).map(({ isLive }) => isLive)).toEqual([true, false]);
      expect((await databases.list('p')).filter((name) => name.includes('_t'))).toEqual([]);
    });

    it('loses data only when that is allowed', async () => {
      await save('server/migrations/004_tidy.sql', "delete from notes where text = 'Milk'; drop table uploads;");
      expect(await failure(two.builder.releases.publish('app'))).toMatch(
        /^data_loss: .*: 1 row of notes; the table uploads, with 0 rows\.$/,
      );
      expect(await live("select text from notes where text = 'Milk'")).toEqual(['Milk']);
      await two.builder.releases.publish('app', { allowDataLoss: true });
      expect(await live("select text from notes where text = 'Milk'")).toEqual([]);
    });

    it('has a build that runs by its README, with nothing installed', async () => {
      const folder = await tempFolder();
      for (const { path, bytes } of await one.builder.projects.build('app')) {
        await mkdir(dirname(join(folder, path)), { recursive: true });
        await writeFile(join(folder, path), bytes);
      }
      expect(await readdir(folder)).toEqual(['README.md', 'dist', 'node_modules', 'package.json', 'server']);
      const probe = createServer();
      await once(probe.listen(0, '127.0.0.1'), 'listening');
      const { port } = probe.address();
      await once(probe.close(), 'close');
      const env = { PATH: process.env.PATH, DATABASE_URL: await postgres.newDatabase(), HOST: '127.0.0.1', PORT: port };
      const child = spawn('npm', ['start'], { cwd: folder, env, detached: true, stdio: 'ignore' });
      onTestFinished(() => void process.kill(-child.pid));

      const url = `http://127.0.0.1:${port}`;
      await expect
        .poll(() => fetch(`${url}/sowing`).then((reply) => reply.text(), String))
        .toContain('<div id="root">');
      expect(await visitorOf(url).signUp('ben')).toMatchObject({ role: 'admin' });
      expect((await fetch(`${url}/api/letter`)).status).toBe(200);
      expect(await (await fetch(`${url}/server/dist/main.js`)).text()).toContain('<div id="root">');
    });

    it('goes with its project, and leaves no server or database', async () => {
      await Promise.all([echo(one), echo(two)]);
      await one.builder.projects.delete('app');
      expect([(await one.ask('notes')).status, (await api(two, '/notes')).status]).toEqual([404, 404]);
      expect([await databases.list('p'), await sandboxesOf(one)]).toEqual([[], []]);
      await expect.poll(() => sandboxesOf(two)).toEqual([]);
      expect([one, two].flatMap(({ errors, siteErrors }) => [...errors, ...siteErrors])).toEqual([]);
    });
  },
);
