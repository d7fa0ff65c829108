// When a site's server is started and stopped. The sandbox is a stand-in, so no app runs.
import { postgresDatabases } from '@buildloop/databases';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { READY_LINE } from '../packages/core/src/stacks/release/layout.js';
import { psql, usePostgres, withPostgres } from './support/postgres.js';
import { prompter, write } from './support/real-project.js';
import { copyingSandbox, failure, siteNode } from './support/sites.js';

describe.runIf(withPostgres)("a site's server", () => {
  const postgres = usePostgres();

  async function published(slugs: string[], options = {}, beforeBuild?) {
    const provider = copyingSandbox(beforeBuild);
    /** The servers that run. */
    const running = new Set();
    async function create(request) {
      const sandbox = await provider.create(request);
      const spawn = sandbox.spawn.bind(sandbox);
      sandbox.spawn = async (command, given) => {
        const shell = await spawn(command, given);
        if (given.kind !== 'server' || 'PREVIEW_HOST' in given.env) return shell;
        const server = { projectId: request.projectId, sandbox, ...given };
        running.add(server);
        void shell.exited.then(() => running.delete(server));
        given.onOutput(`${READY_LINE}\n`);
        return shell;
      };
      return sandbox;
    }
    const databases = postgresDatabases(await postgres.newDatabase());
    const node = await siteNode({ sandbox: { ...provider, create }, databases, ...options });
    for (const slug of slugs) {
      await node.create({ 'server/migrations/000_accounts.sql': '' }, slug);
      await node.releases.publish(slug, { slug });
    }
    const visit = async (slug, work = async () => {}) => (await node.releases.site(slug)).withServer(work);
    return {
      ...node,
      databases,
      visit,
      servers: () => [...running],
      awake: () => [...running].map(({ projectId }) => projectId),
    };
  }

  it('is woken once for many requests, and gives way to another only when it is idle', async () => {
    const { visit, awake } = await published(['a', 'b', 'c'], { maxSiteServers: 2 });
    await Promise.all([visit('a'), visit('a'), visit('a')]);
    await visit('b');
    expect(awake()).toEqual(['a', 'b']);
    await visit('a', () =>
      visit('c', async () => expect(await failure(visit('b'))).toMatch(/^site_unavailable: .*maxSiteServers/)),
    );
    expect(awake()).toEqual(['a', 'c']);
  });

  it('is replaced if its sandbox is lost, or it does not answer', async () => {
    const { visit, servers, releases } = await published(['a']);
    await visit('a');
    const [first] = servers();
    await first.sandbox.destroy();
    await expect.poll(() => visit('a').then(servers)).toHaveLength(1);
    const [second] = servers();
    vi.spyOn(second.sandbox, 'fetchPreview').mockRejectedValueOnce(new Error('Silence'));
    await expect(visit('a', () => Promise.reject(new Error('No answer')))).rejects.toThrow('No answer');
    await visit('a');
    expect(servers().map((server) => [server === second, server.sandbox === first.sandbox])).toEqual([[false, false]]);
    expect(JSON.stringify(await releases.logs('a'))).toContain('does not answer');
  });

  it('finishes its requests when it is replaced, and not when it is unpublished', async () => {
    const { visit, awake, releases } = await published(['a']);
    await visit('a', async () => {
      await releases.publish('a');
      await visit('a');
      expect(awake()).toEqual(['a', 'a']);
    });
    await expect.poll(awake).toEqual(['a']);
    await visit('a', () => releases.unpublish('a').then(() => expect(awake()).toEqual([])));
  });

  it('is not published over rows that came during the build, and its migration can then be corrected in place', async () => {
    const script = [];
    let duringBuild = () => {};
    const { builder, releases, databases, model } = await published(['app'], { script }, () => duringBuild());
    const save = (name, sql) => builder.files.write('app', `server/migrations/${name}.sql`, sql);
    const rows = async (env) => (await builder.projects.data.query('app', 'select text from notes', { env })).rows;
    await save('001', 'create table notes (text text)');
    await releases.publish('app');
    await builder.projects.openPreview('app');
    await save('002', 'alter table notes alter text set not null');
    await builder.projects.openPreview('app');
    const [live] = (await builder.projects.data.query('app', 'select current_database() as name', { env: 'live' }))
      .rows;
    duringBuild = async () =>
      void (await psql(
        await databases.open(live.name.replace('bl_app_', '')),
        'insert into notes select null where not exists (select from notes)',
      ));
    expect(await failure(releases.publish('app'))).toMatch(/^publish_failed: .*002.sql:1 fails on a copy.*null values/);

    const path = 'server/migrations/002.sql';
    const mended = "update notes set text = '' where text is null; alter table notes alter text set not null";
    script.push(
      { calls: [{ name: 'read_file', input: { path } }] },
      { calls: [write(path, mended)] },
      { text: 'Mended.' },
    );
    const { all } = await prompter(builder)('Fix this');
    expect(JSON.stringify(model.requests[0].messages)).toContain("change that migration's own file");
    expect(all('tool_result').at(-1).output).not.toContain('migration_error');
    await releases.publish('app');
    expect([await rows('live'), await rows('preview')]).toEqual([[{ text: '' }], []]);

    script.push({ calls: [write(path, 'select')] }, { text: 'Changed.' });
    expect((await prompter(builder)('Again')).all('tool_result')[0].output).toContain('it must not change');
  });

  it('gets a changed secret while it is in use, and has a log of bounded size with none in it', async () => {
    const secrets = { KEY: 'first-0123456789' };
    const { visit, servers, releases } = await published(['a'], { secrets: () => ({ ...secrets }), idleTimeoutMs: 50 });
    await visit('a', async () => {
      const [{ onOutput, env }] = servers();
      for (const text of [
        'Noise\n'.repeat(5_000),
        'x'.repeat(9_000),
        '\r\n\x1b[31mfirst-012',
        `3456789 ${env.DATABASE_URL}\n`,
      ])
        onOutput(text);
      const lines = (await releases.logs('a')).map(({ text }) => text);
      expect([lines.length, lines[1], lines[100], ...lines.slice(-2)]).toEqual([
        201,
        READY_LINE,
        '[4804 lines were dropped.]',
        'x'.repeat(2_000),
        '[secret:KEY] [secret:DATABASE_URL]',
      ]);

      secrets.KEY = 'second-0123456789';
      const now = performance.now.bind(performance);
      const later = vi.spyOn(performance, 'now').mockImplementation(() => now() + 61_000);
      onTestFinished(() => later.mockRestore());
      await expect.poll(() => visit('a', async () => servers().at(-1).env.KEY)).toBe(secrets.KEY);
    });
  });
});
