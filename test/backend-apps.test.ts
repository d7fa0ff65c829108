import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { postgresDatabases } from '@buildloop/databases';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ADD_BACKEND, visitorOf } from './support/backend.js';
import { checkedProject, DONE, writes } from './support/checked-project.js';
import { chromiumPath, tempFolder } from './support/machine.js';
import { has } from './support/needs.js';
import { APP, FILES, FLOWS, ROUTES, signUp, step } from './support/notes-app.js';
import { psql, psqlFile, usePostgres, withPostgres } from './support/postgres.js';
import { edit } from './support/real-project.js';

// The tests follow one app through its life, so each builds on those before it.
describe.runIf(withPostgres && has('Chromium', chromiumPath))('an app with a backend', { timeout: 600_000 }, () => {
  const postgres = usePostgres();
  const [script, cleanUps] = [[], []];
  const secrets = { WEATHER_KEY: 'weather-0123456789' };
  let project: Awaited<ReturnType<typeof checkedProject>>;
  let databases: ReturnType<typeof postgresDatabases>;
  let url: string;
  let adminUrl: string;
  let [owner, member] = [];
  const rows = async (sql) => (await project.builder.projects.data.query('app', sql)).rows.flatMap(Object.values);
  const save = (path, text) => project.builder.files.write('app', path, text);

  beforeAll(async () => {
    adminUrl = await postgres.newDatabase();
    databases = postgresDatabases(adminUrl);
    project = await checkedProject(script, { databases, secrets: () => secrets }, (cleanUp) =>
      cleanUps.unshift(cleanUp),
    );
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });

  it('is built in one reply, in place, and is working, with none of its trials in its data', async () => {
    const flows = Object.entries(FLOWS).map(([save_as, steps]) => ({ path: `.mana/flows/${save_as}.json`, steps }));
    const saved = Object.fromEntries(flows.map(({ path, steps }) => [path, JSON.stringify({ steps })]));
    const tried = {
      name: 'use_app',
      input: {
        steps: [
          ...signUp('owner'),
          step('goto', undefined, '/api/ping'),
          step('expect', '200'),
          step('goto', undefined, '/api/all'),
        ],
      },
    };
    script.push({ calls: [ADD_BACKEND, ...writes({ ...FILES, ...saved }).calls, tried] }, DONE);
    const { verdict, all, ...run } = await project.prompt('Notes, with accounts');
    ({ url } = run);

    expect([verdict.reasons, verdict.warnings, verdict.status, project.errors]).toEqual([[], [], 'working', []]);
    expect(verdict.evidence.checks).toEqual(expect.arrayContaining(['api', 'requests', 'privacy', 'build']));
    expect(verdict.evidence.controls.pressed).toContainEqual({
      path: '/',
      label: 'button "Save"',
      status: 'responded',
    });
    expect(all('tool_result').at(-1).output).toMatch(/No errors\..*at \/api\/all:.*\[\]/s);
    expect(new Set(all('preview_url').map((event) => event.url)).size).toBe(1);
    expect(await rows('select count(*) from users union all select count(*) from outbox')).toEqual([0, 0]);
    expect((await databases.list('')).filter((name) => name.includes('_t'))).toEqual([]);
  });

  it('has accounts and roles that a client cannot get round', async () => {
    [owner, member] = [visitorOf(url), visitorOf(url)];
    expect((await member.call('GET', '/notes')).status).toBe(401);
    expect(await member.get('/hello')).toEqual(['server-only-words', true]);
    expect((await member.call('GET', '/swallow')).status).toBe(500);
    const roles = [
      await owner.signUp('olga'),
      await member.signUp('max', 'admin'),
      await visitorOf(url).signUp('gus', 'guest'),
    ];
    expect(roles.map(({ role }) => role)).toEqual(['admin', 'member', 'guest']);
    await member.call('POST', '/auth/update-user', { role: 'admin' });

    await member.call('POST', '/notes', { text: "'); drop table notes; --" });
    expect((await member.call('POST', '/notes', { text: "'); drop table notes; --" })).status).toBe(409);
    expect((await member.call('POST', '/notes', { text: 'Forged' }, { 'sec-fetch-site': 'same-site' })).status).toBe(
      401,
    );
    expect([(await member.call('GET', '/all')).status, await owner.get('/notes')]).toEqual([403, []]);
    expect(await owner.get('/all')).toEqual([{ text: "'); drop table notes; --" }]);
    expect(await rows('select recipient from outbox')).toEqual(['max@example.com']);
  });

  it('keeps uploads for those who may see them, and never runs one as a page', async () => {
    const upload = async (visibility, size = 0) => {
      const form = new FormData();
      form.set('file', new File(['<script>é</script>', new Uint8Array(size)], "l'été #2.html", { type: 'text/html' }));
      form.set('visibility', visibility);
      return member.call('POST', '/uploads', form);
    };
    const seenBy = async (visibility) => {
      const path = `/uploads/${(await upload(visibility)).body.id}`;
      return Promise.all([member, owner, visitorOf(url)].map(async (each) => (await each.call('GET', path)).status));
    };
    expect([await seenBy('private'), await seenBy('members'), await seenBy('public')]).toEqual([
      [200, 404, 404],
      [200, 200, 404],
      [200, 200, 200],
    ]);
    const { body, headers } = await owner.call('GET', `/uploads/${(await upload('public')).body.id}`);
    expect([body, headers.get('content-security-policy')]).toEqual(['<script>é</script>', 'sandbox']);
    expect((await upload('public', 10_000_000)).status).toBe(413);
  });

  it('gives no browser its server code, its secrets or its orders', async () => {
    const paths = [
      'server/routes.ts',
      'server/dist/main.js',
      'server/migrations/001_notes.sql',
      'node_modules/.buildloop-api/app.mjs',
    ];
    for (const path of paths) {
      for (const address of [
        `/${path}`,
        `/${path}?raw`,
        `/${path}?import&inline`,
        `/@fs/app/${path}`,
        `/src/..%2f${path}`,
        `/${path}.map`,
      ])
        expect(await (await fetch(url + address)).text(), address).not.toMatch(
          /server-only-words|c2VydmVyLW9ubHk|create table|_auth/,
        );
    }
    expect(await (await fetch(`${url}/__outbox`)).text()).not.toContain('max@');
    expect((await fetch(`${url}/__buildloop/api?order=load&key=0`)).status).toBe(403);
    expect((await member.call('GET', '/notes', undefined, { 'user-agent': 'BuildloopCopy/gone' })).status).toBe(503);

    await save('src/App.tsx', `import { routes } from '../server/routes';\nconsole.log(routes);\n${APP}`);
    expect((await project.builder.projects.check('app')).reasons.join()).toMatch(/server\/routes/);
    await expect(project.builder.projects.build('app')).rejects.toThrow('A page may import only types');
    await save('src/App.tsx', APP);
  });

  it("takes a change to its server at once, and gives the model each of that server's errors with its line", async () => {
    // The user's own account has the address that the trial signs up with.
    const account = { name: 'Ana', email: 'ana@example.test', password: 'correct horse' };
    expect((await visitorOf(url).call('POST', '/auth/sign-up/email', account)).status).toBe(200);
    const change = (from, to) => ({ calls: [edit('server/routes.ts', from, to)] });
    const tried = { name: 'use_app', input: { steps: signUp('ana') } };
    script.push(
      {
        calls: [
          { name: 'read_file', input: { path: 'server/routes.ts' } },
          ...change('where is_shared`', 'where is_shared`,,').calls,
        ],
      },
      change('is_shared`,,', 'is_shard`'),
      {
        calls: [
          tried,
          { name: 'bash', input: { command: 'echo "[$DATABASE_URL]"' } },
          { name: 'read_logs', input: {} },
        ],
      },
      {
        calls: [
          ...change('is_shard`', 'is_shared`').calls,
          ...change("'server-only-words', ", 'process.env.DATABASE_URL, ').calls,
        ],
      },
      { calls: [{ name: 'use_app', input: { steps: [step('goto', undefined, '/api/hello')] } }] },
      async () => {
        await project.builder.abort('app');
        return DONE;
      },
    );
    const { all, events } = await project.prompt('Tidy up');
    const outputs = all('tool_result').map(({ output }) => output);
    expect(outputs[1]).toMatch(/<compile_errors>\nserver\/routes.ts:10: /);
    const thrown = 'server/routes.ts:10: GET /api/board fails: column "is_shard" does not exist';
    expect(outputs[3]).toContain(`On the server:\n- ${thrown}`);
    expect([outputs[4], outputs[5]]).toEqual([expect.stringContaining('[]'), expect.stringContaining(thrown)]);
    expect(outputs.at(-1)).toContain('[secret:');
    expect(JSON.stringify(events)).not.toMatch(/postgres:\/\/\w+:\w/);
    await save('server/routes.ts', ROUTES);
    expect(await member.get('/hello')).toEqual(['server-only-words', true]);
  });

  it("is unverified when one user's rows come back to another, and no flow expects that", async () => {
    await save(
      'server/routes.ts',
      ROUTES.replace(/ where owner_id = .*?\}/, '').replace("routes.get('/board'", "publicRoutes.get('/board'"),
    );
    const { status, warnings } = await project.builder.projects.check('app');
    expect([status, ...warnings.sort()]).toEqual([
      'unverified',
      expect.stringMatching(/^GET \/api\/board gives a stranger .* POST \/api\/notes, such as "Street party"/),
      expect.stringMatching(/^GET \/api\/notes gives any new user .* such as "Door code 4711"/),
    ]);
    await save('server/routes.ts', ROUTES);
  });

  it('is unverified, and not broken, when its database goes down in the middle of a check', async () => {
    const { copy } = databases;
    // Each copy is made, and then lets nobody in.
    databases.copy = async (from, to) => {
      await copy.call(databases, from, to);
      setTimeout(
        () =>
          psql(
            adminUrl,
            `alter database bl_app_${to} allow_connections false; select pg_terminate_backend(pid) from pg_stat_activity where datname = 'bl_app_${to}'`,
          ).catch(() => {}),
        300,
      );
    };
    const { status, reasons, warnings } = await project.builder.projects.check('app').finally(() => {
      databases.copy = copy;
    });
    expect([status, reasons, warnings[0]]).toEqual([
      'unverified',
      [],
      expect.stringContaining('database is temporarily unavailable'),
    ]);
  });

  it('keeps its data and its sessions when its sandbox is lost', async () => {
    const [sandbox] = await readdir(join(project.root, 'projects'));
    await rm(join(project.root, 'projects', sandbox), { recursive: true, maxRetries: 5 });
    script.splice(project.model.requests.length, script.length, DONE);
    member.at((await project.prompt('Is it still there?')).url);
    expect(await member.get('/notes')).toHaveLength(1);
  });

  it('runs from its zip on another PostgreSQL, by its README, with its data', async () => {
    const [folder, DATABASE_URL] = [await tempFolder(), await postgres.newDatabase()];
    const files = unzipSync(await project.builder.projects.exportZip('app'));
    files['data.sql'] = await project.builder.projects.data.export('app');
    files['server/migrations/002_later.sql'] = Buffer.from('\uFEFFalter table notes add done boolean;\r\n');
    for (const [path, bytes] of Object.entries(files)) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), bytes);
    }
    await psqlFile(DATABASE_URL, join(folder, 'data.sql'));

    const mail = await mailServer();
    const env = {
      ...process.env,
      DATABASE_URL,
      PORT: '0',
      HOST: '127.0.0.1',
      SMTP_URL: mail.url,
      EMAIL_FROM: 'notes@example.com',
      NODE_ENV: undefined,
      TEST: undefined,
    };
    const commands = Buffer.from(files['README.md'])
      .toString()
      .match(/^npm .*/gm);
    expect(commands).toEqual(['npm install', 'npm run build', 'npm start']);
    for (const command of commands.slice(0, -1)) await promisify(execFile)('sh', ['-c', command], { cwd: folder, env });
    const server = spawn('sh', ['-c', commands.at(-1)], { cwd: folder, env, detached: true });
    onTestFinished(() => void process.kill(-server.pid, 'SIGKILL'));
    let output = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (output += text));
    await expect.poll(() => output).toContain('Listening on');

    const site = `http://127.0.0.1:${output.match(/localhost:(\d+)/)[1]}`;
    const max = visitorOf(site);
    expect((await max.signIn('max')).role).toBe('member');
    await max.call('POST', '/notes', { text: 'From outside' });
    expect(await max.get('/notes')).toHaveLength(2);
    expect(mail.received()).toMatch(/RCPT TO:<max@example.com>.*From outside/s);
    for (const path of ['/', '/a/route', '/server/routes.ts', '/..%2fpackage.json'])
      expect(await (await fetch(site + path)).text(), path).toMatch(/^<!doctype html>/);
  });
});

/** A stand-in for a mail server, which agrees to everything. */
async function mailServer() {
  let received = '';
  const server = createServer((socket) => {
    socket.on('error', () => {}).write('220 Hello\r\n');
    socket.on('data', (bytes) => {
      received += bytes;
      if (received.endsWith('DATA\r\n')) socket.write('354 Go on\r\n');
      else if (!received.includes('DATA\r\n') || received.includes('\r\n.\r\n')) socket.write('250 OK\r\n');
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { url: `smtp://127.0.0.1:${server.address().port}`, received: () => received };
}
