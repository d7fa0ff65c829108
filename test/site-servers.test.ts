// When a site's server is started and stopped. The sandbox is a stand-in, so no app runs.
import { postgresDatabases } from '@buildloop/databases';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { READY_LINE } from '../packages/core/src/stacks/release/layout.js';
import { usePostgres, withPostgres } from './support/postgres.js';
import { copyingSandbox, failure, siteNode } from './support/sites.js';

describe.runIf(withPostgres)("a site's server", () => {
  const postgres = usePostgres();

  async function published(slugs: string[], options = {}) {
    const provider = copyingSandbox();
    /** The servers that run. */
    const running = new Set();
    async function create(request) {
      const sandbox = await provider.create(request);
      const spawn = sandbox.spawn.bind(sandbox);
      sandbox.spawn = async (command, given) => {
        const shell = await spawn(command, given);
        if (given.kind !== 'server') return shell;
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
    return { ...node, visit, servers: () => [...running], awake: () => [...running].map(({ projectId }) => projectId) };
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
      expect([lines.length, ...lines.slice(-2)]).toEqual([
        200,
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
