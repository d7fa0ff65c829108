import { fork } from 'node:child_process';
import { createHash } from 'node:crypto';
import { on } from 'node:events';
import { storeConformance } from '@buildloop/core/testing';
import { postgresStore, sqliteStore } from '@buildloop/store-sql';
import { expect, it, onTestFinished } from 'vitest';

const stores = { postgresStore, sqliteStore };

export const PROJECT = { id: 'a', type: 'web' };
export const ENTRY = { type: 'preview_stopped' } as const;

const blob = (text: string) => ({ hash: createHash('sha256').update(text).digest('hex'), bytes: Buffer.from(text) });

export function opener(factory: keyof typeof stores) {
  return (location: string) => {
    const store = stores[factory](location);
    onTestFinished(() => store.close());
    return store;
  };
}

interface Subject {
  factory: keyof typeof stores;
  driver: string;
  newLocation(): Promise<string>;
  /** Runs SQL behind the store's back, and gives the one value that it selects. */
  query(location: string, sql: string): Promise<string>;
}

/** What must hold on both databases. */
export function sharedTests({ factory, driver, newLocation, query }: Subject) {
  const open = opener(factory);

  for (const { name, run } of storeConformance(async () => open(await newLocation()))) it(name, run);

  it('finishes its calls before it closes, refuses later ones, and has it all when opened again', async () => {
    const location = await newLocation();
    const store = open(location);
    await store.createProject(PROJECT);
    const calls = Promise.all([store.append('a', [ENTRY]), store.putBlobs('a', [blob('x')])]);
    await store.close();
    await calls;
    await expect(store.getProject('a')).rejects.toMatchObject({ code: 'closed' });

    const again = open(location);
    expect(await again.read('a', { after: 0, limit: Infinity })).toEqual([{ ...ENTRY, seq: 1 }]);
    expect(await again.getBlobs('a', [blob('x').hash])).toEqual([new TextEncoder().encode('x')]);
  });

  it('lets several processes start on a new database at once, each with only its own driver', async () => {
    const location = await newLocation();
    const children = Array.from({ length: 6 }, () => {
      const child = fork(new URL('writer.mjs', import.meta.url), [factory, location], { execArgv: [] });
      onTestFinished(() => void child.kill());
      const messages = on(child, 'message', { close: ['close'] });
      return { child, next: async () => (await messages.next()).value?.[0] };
    });
    for (const { next } of children) expect(await next()).toBe('ready');
    for (const { child } of children) child.send('go');
    const reports = await Promise.all(children.map(({ next }) => next()));

    expect(reports.map((report) => report?.drivers)).toEqual(children.map(() => [driver]));
    expect(reports.filter(({ leased }) => leased)).toHaveLength(1);
    expect(reports.flatMap(({ numbers }) => numbers).sort((a, b) => a - b)).toEqual(
      Array.from({ length: 150 }, (_, index) => index + 1),
    );
  });

  it('lets several stores in one process share a database', async () => {
    const location = await newLocation();
    const write = async (store = open(location)) => {
      await store.createProject(PROJECT);
      return store.append('a', [ENTRY]);
    };
    expect((await Promise.all([write(), write(), write()])).sort()).toEqual([1, 2, 3]);
  });

  it('stores content once, and leaves no row of a deleted project', async () => {
    const location = await newLocation();
    const store = open(location);
    const count = async (table: string) => Number(await query(location, `select count(*) from buildloop_${table}`));
    for (const id of ['a', 'b']) {
      await store.createProject({ id, type: 'web' });
      await store.append(id, [ENTRY]);
      await store.putBlobs(id, [blob('both'), blob(id)]);
    }
    expect(await count('blobs')).toBe(3);
    await store.deleteProject('a', { ifSeq: 1 });
    expect(await count('blobs')).toBe(2);
    await store.deleteProject('b', { ifSeq: 1 });
    for (const table of ['projects', 'entries', 'blobs', 'holdings']) expect(await count(table)).toBe(0);
  });

  it("deletes a release's content with the release, or with its project", async () => {
    const location = await newLocation();
    const store = open(location);
    await store.createProject(PROJECT);
    for (const releaseId of ['one', 'two']) await store.putBlobs('a', [blob('both'), blob(releaseId)], { releaseId });
    await store.dropReleaseBlobs('a', 'one');
    expect(await query(location, 'select count(*) from buildloop_blobs')).toBe('2');
    await store.deleteProject('a', { ifSeq: 0 });
    expect(await query(location, 'select count(*) from buildloop_blobs')).toBe('0');
  });

  it('rolls back an append that the database refuses part-way, and goes on working', async () => {
    const location = await newLocation();
    const store = open(location);
    await store.createProject(PROJECT);
    await query(location, "insert into buildloop_entries values ('a', 900, 'x', '{}')");

    await expect(store.append('a', Array(1_000).fill(ENTRY))).rejects.toMatchObject({ code: 'store_unavailable' });
    expect(await query(location, 'select count(*) from buildloop_entries')).toBe('1');
    expect(await store.append('a', [ENTRY])).toBe(1);
  });

  it.each(['a\0b', '\ud800'])('refuses the id %j, which would pass for another', async (id) => {
    const store = open(await newLocation());
    await expect(store.createProject({ id, type: 'web' })).rejects.toMatchObject({ code: 'invalid_input' });
    await expect(store.getProject(id)).rejects.toMatchObject({ code: 'invalid_input' });
  });

  it('refuses a newer format', async () => {
    const location = await newLocation();
    await open(location).createProject(PROJECT);
    await query(location, 'update buildloop_format set version = 999');

    await expect(open(location).append('a', [ENTRY])).rejects.toMatchObject({ code: 'newer_format', retryable: false });
    expect(await query(location, 'select version from buildloop_format')).toBe('999');
    expect(await query(location, 'select seq from buildloop_projects')).toBe('0');
  });

  it('leaves nothing of a migration that fails, and tries again on the next call', async () => {
    const location = await newLocation();
    await query(location, 'create table buildloop_holdings (other integer)');
    const store = open(location);
    await expect(store.getProject('a')).rejects.toMatchObject({ code: 'store_unavailable' });

    await query(location, 'drop table buildloop_holdings');
    expect(await store.createProject(PROJECT)).toMatchObject(PROJECT);
  });
}
