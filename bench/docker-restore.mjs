// Times the restore of 1,000 files from the store to a new container, against `docker cp` of the same tree.
// Usage: node bench/docker-restore.mjs [image], with an engine running.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { subscribe } from 'node:diagnostics_channel';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { defineProjectType, Orchestrator } from '../packages/core/dist/index.js';
import { scriptedModel } from '../packages/core/dist/testing.js';
import { dockerSandbox } from '../packages/sandbox-docker/dist/index.js';
import { sqliteStore } from '../packages/store-sql/dist/index.js';
import { printTimes } from './report.mjs';

const ROUNDS = 11;
const docker = async (...args) => (await promisify(execFile)('docker', args)).stdout.trim();
const files = Object.fromEntries(
  Array.from({ length: 1_000 }, (_, index) => [`src/${index % 50}/${index}.txt`, randomBytes(2_000).toString('hex')]),
);

const root = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
for (const [path, content] of Object.entries({ ...files, '../template/package.json': '{}' })) {
  await mkdir(dirname(join(root, 'tree', path)), { recursive: true });
  await writeFile(join(root, 'tree', path), content);
}

let calls = 0;
subscribe('http.client.request.start', () => calls++);

/** The restore is all that happens between the container's creation and the start of its dev server. */
const provider = dockerSandbox({ image: process.argv[2] });
let restore;
async function create(options) {
  const sandbox = await provider.create(options);
  const before = { at: performance.now(), calls };
  const { previewAddress } = sandbox;
  restore = undefined;
  sandbox.previewAddress = () => {
    restore ??= { id: sandbox.id, ms: performance.now() - before.at, calls: calls - before.calls };
    return previewAddress();
  };
  return sandbox;
}

const devCommand = `node -e 'require("http").createServer((_, reply) => reply.end()).listen(8080, () => console.log("http://app:8080"))'`;
const builder = new Orchestrator({
  models: { default: scriptedModel([]) },
  sandbox: { create, connect: (id) => provider.connect(id), close: () => provider.close() },
  store: sqliteStore(join(root, 'bench.db')),
  projectTypes: [
    defineProjectType({
      name: 'web',
      template: { folder: join(root, 'template') },
      installCommand: 'true',
      devCommand,
    }),
  ],
});

const times = { 'docker cp': [], restore: [] };
try {
  // The first round prepares the image, and is not counted.
  for (let round = 0; round <= ROUNDS; round++) {
    await builder.projects.create({ projectId: 'app', files });
    await builder.projects.openPreview('app');
    const started = performance.now();
    await docker('cp', join(root, 'tree', 'src'), `${restore.id}:/tmp/src`);
    if (round > 0) times['docker cp'].push(performance.now() - started);
    if (round > 0) times.restore.push(restore.ms);
    await docker('exec', restore.id, 'diff', '-r', '/tmp/src', '/workspace/app/src');
    await builder.projects.delete('app');
  }

  const engine = await docker('version', '--format', '{{.Server.Version}}');
  printTimes(`Restoring to Docker ${engine}`, times, 'docker cp');
  console.log(`The restore made ${restore.calls} calls to the engine.`);
} finally {
  await builder.close();
  await rm(root, { recursive: true, force: true });
}
