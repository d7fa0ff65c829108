// Runs one PGlite, in a process of its own. Each message is bytes of PostgreSQL's protocol, and gets one reply.
import { fsyncSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';

/** Those that apps commonly use, and that hosted PostgreSQL lets any owner create. */
const EXTENSIONS = [
  'btree_gin',
  'btree_gist',
  'citext',
  'fuzzystrmatch',
  'pg_trgm',
  'pgcrypto',
  'unaccent',
  'uuid_ossp',
];
/** The engine holds each reply whole. */
const MAX_REPLY_BYTES = 100_000_000;
const SET_UP = `create role app; grant pg_checkpoint to app;
  grant create on database postgres to app; grant all on schema public to app`;

const [folder = '', from = '', purpose] = process.argv.slice(1);
const load = createRequire(from);
const { PGlite }: typeof import('@electric-sql/pglite') = load('@electric-sql/pglite');

// A statement that never ends holds this thread, so another notices when the engine has died.
const WATCH = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, 'SIGKILL'), 100)`;
new Worker(WATCH, { eval: true, execArgv: [] }).unref();
// Ctrl-C reaches the whole process group, and the engine closes its databases in its own time.
process.on('SIGINT', () => {});

const db = await PGlite.create(folder, {
  extensions: Object.assign({}, ...EXTENSIONS.map((name) => load(`@electric-sql/pglite/contrib/${name}`))),
  ...(purpose === 'create' ? { initDbStartParams: ['--wal-segsize=1'] } : { username: 'app' }),
  // -F turns flushing off, and Emscripten's fdatasync does nothing.
  startParams: [...PGlite.defaultStartParams.filter((param) => param !== '-F'), '-c', 'wal_sync_method=fsync'],
});
// Emscripten flushes a file only if its file system says how, and the one for Node does not. Its files share these.
const dataFile = db.Module.FS.lookupPath(`${PGlite.paths.PGDATA}/PG_VERSION`, {}).node;
(dataFile as unknown as { stream_ops: Record<string, unknown> }).stream_ops.fsync = ({
  nfd,
}: {
  nfd?: number;
}): number => {
  if (nfd !== undefined) fsyncSync(nfd);
  return 0;
};
if (purpose === 'create') await db.exec(SET_UP);

process.on('message', async (request: Uint8Array) => {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const onRawData = (bytes: Uint8Array): void => {
    size += bytes.length;
    if (size <= MAX_REPLY_BYTES) chunks.push(bytes.slice());
  };
  await db.execProtocolRawStream(request, { onRawData });
  process.send?.(size <= MAX_REPLY_BYTES ? Buffer.concat(chunks) : 'too large');
});
process.on('disconnect', () => db.close().finally(() => process.exit()));
process.send?.(Buffer.alloc(0));
