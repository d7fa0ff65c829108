import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Libsql from 'libsql';
import { expect, it } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { ENTRY, opener, PROJECT, sharedTests } from '../test/shared-tests.js';
import { sqliteStore } from './index.js';

const NEWER = 'create table buildloop_format (version integer); insert into buildloop_format values (999)';
const open = opener('sqliteStore');
const newLocation = async () => join(await tempFolder(), 'why? #1 100%.db');

async function query(path: string, sql: string) {
  const file = new Libsql(path);
  const [row = {}] = file.prepare(sql).all();
  file.close();
  return String(Object.values(row)[0]);
}

sharedTests({ factory: 'sqliteStore', driver: 'libsql', newLocation, query });

it('creates its folders on first use, and a private file in WAL mode', async () => {
  const folder = join(await tempFolder(), 'new');
  const path = join(folder, 'deep', 'store.db');
  await open(path).close();
  expect(existsSync(folder)).toBe(false);

  await open(path).createProject(PROJECT);
  expect((await stat(path)).mode & 0o777).toBe(0o600);
  expect(await query(path, 'pragma journal_mode')).toBe('wal');
});

it('has everything in the one file once it is closed', async () => {
  const [path, copy] = [await newLocation(), await newLocation()];
  const store = open(path);
  await store.createProject(PROJECT);
  await store.close();
  await copyFile(path, copy);

  expect(await open(copy).getProject('a')).toMatchObject(PROJECT);
});

it("waits for another connection's write without stopping the event loop", async () => {
  const path = await newLocation();
  const store = open(path);
  await store.createProject(PROJECT);
  const other = new Libsql(path);
  other.exec('begin immediate; update buildloop_projects set seq = 7');
  const appended = store.append('a', [ENTRY]);
  await sleep(50);
  other.exec('commit');
  other.close();

  expect(await appended).toBe(8);
});

it('undoes only the call that fails among many, and ends none before it is committed', async () => {
  const path = await newLocation();
  const store = open(path);
  for (const id of ['a', 'b']) await store.createProject({ ...PROJECT, id });
  const other = new Libsql(path);
  const committed = () => other.prepare('select seq from buildloop_entries').all().length;
  other.exec(`create trigger refuse before update on buildloop_projects when new.id = 'b'
    begin select raise(abort, 'Refused.'); end`);

  const append = (id: string) =>
    store.append(id, [ENTRY]).then(
      (seq) => committed() >= seq,
      ({ code }) => code,
    );
  const readWhole = () => store.read('a', { after: 0, limit: 99 }).then(({ length }) => committed() >= length);
  const results = await Promise.all([append('a'), readWhole(), append('b'), append('a'), readWhole()]);
  expect(results).toEqual([true, true, 'store_unavailable', true, true]);
  expect(committed()).toBe(2);
  other.close();
});

it('claims no write that SQLite has rolled back along with another', async () => {
  const path = await newLocation();
  const store = open(path);
  for (const id of ['a', 'b']) await store.createProject({ ...PROJECT, id });
  const other = new Libsql(path);
  // As a full disk does, this ends the whole transaction.
  other.exec(`create trigger undo before update on buildloop_projects when new.id = 'b'
    begin select raise(rollback, 'Undone.'); end`);
  other.close();

  const appends = await Promise.allSettled([...'aabaaba'].map((id) => store.append(id, [ENTRY])));
  const claimed = appends.filter(({ status }) => status === 'fulfilled');
  expect(claimed).not.toEqual([]);
  expect(await store.read('a', { after: 0, limit: 99 })).toHaveLength(claimed.length);
});

it('lets the event loop turn in a long queue of calls', async () => {
  const store = open(await newLocation());
  await store.createProject(PROJECT);
  let turns = 0;
  const ticking = setInterval(() => turns++, 1);
  const seen = await Promise.all(Array.from({ length: 2_000 }, () => store.append('a', [ENTRY]).then(() => turns)));
  clearInterval(ticking);
  expect(new Set(seen).size).toBeGreaterThan(2);
});

it.each([
  ['delete', ['']],
  ['wal', ['', '-wal']],
])('leaves a newer format in %s mode as it was, byte for byte', async (mode, suffixes) => {
  const [source, path] = [await newLocation(), await newLocation()];
  const writer = new Libsql(source);
  writer.exec(`pragma journal_mode = ${mode}; ${NEWER}`);
  // Copied while open, as a crash would leave it.
  for (const suffix of suffixes) await copyFile(source + suffix, path + suffix);
  writer.close();
  const contents = () => Promise.all(suffixes.map((suffix) => readFile(path + suffix, 'hex')));
  const before = await contents();

  // In a process of its own, since libsql may not really close a file before the process ends.
  const script = `import { sqliteStore } from ${JSON.stringify(new URL('../dist/index.js', import.meta.url))};
    await sqliteStore(process.argv[1]).getProject('a').catch((error) => console.log(error.code));`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script, path], { encoding: 'utf8' });
  expect(printed).toBe('newer_format\n');
  expect(await contents()).toEqual(before);
});

it('names a file that is not a database, and leaves it alone', async () => {
  const path = await newLocation();
  await writeFile(path, 'my notes\n'.repeat(100));

  await expect(open(path).getProject('a')).rejects.toMatchObject({
    code: 'store_unavailable',
    message: expect.stringContaining(`${path}: file is not a database`),
  });
  expect(await readFile(path, 'utf8')).toBe('my notes\n'.repeat(100));
});

it('reports a path that is a folder, or is under a file', async () => {
  const path = await newLocation();
  await mkdir(path);
  await writeFile(join(path, 'file'), '');
  for (const bad of [path, join(path, 'file', 'store.db')]) {
    await expect(open(bad).getProject('a')).rejects.toMatchObject({ code: 'store_unavailable' });
  }
});

it.each([undefined, '', ':memory:'])('refuses the path %j', (path) => {
  expect(() => sqliteStore(path)).toThrow('needs the path of a file');
});
