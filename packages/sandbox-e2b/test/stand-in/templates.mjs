import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { readNetworkSettings } from '@buildloop/sandbox-kit';
import { HOME, makeDisk, runOnDisk } from './bubblewrap.mjs';
import { Refusal } from './routes.mjs';

const LOG_PAGE = 100;

/** The control plane's templates. A build's steps really run, on the host's network, and its home folder is kept. */
export class Templates {
  /** Oldest first. */
  builds = [];
  #uploads = new Map();
  #folder;
  #network;

  constructor(folder) {
    this.#folder = folder;
  }

  routes = {
    'POST /v3/templates': ({ body }) => {
      if (!/^[a-z0-9_-]+$/.test(body.name)) throw new Refusal(400, `Invalid name: ${body.name}`);
      const id = randomUUID();
      this.builds.push({ ...body, id, status: 'waiting', log: [], disk: join(this.#folder, id) });
      return [202, { templateID: body.name, buildID: id, tags: ['default'] }];
    },
    // A name is taken from the start of its first build, whatever becomes of that.
    'GET /templates/aliases/:name': ({ name }) => {
      if (!this.builds.some((build) => build.name === name)) throw new Refusal(404, `template '${name}' not found`);
      return [200, { templateID: name, public: false }];
    },
    'GET /templates/:name/files/:hash': ({ hash, headers }) => [
      201,
      { present: this.#uploads.has(hash), url: `http://${headers.host}/uploads/${hash}` },
    ],
    'PUT /uploads/:hash': ({ hash, bytes }) => {
      this.#uploads.set(hash, bytes);
      return [200];
    },
    'POST /v2/templates/:name/builds/:id': ({ id, body }) => {
      const build = this.#find(id);
      for (const other of this.builds) if (other.name === build.name && other.status === 'building') cancel(other);
      Object.assign(build, body, { status: 'building' });
      build.done = this.#run(build).then(
        () => Object.assign(build, { status: 'ready' }),
        ({ message }) =>
          Object.assign(build, {
            status: 'error',
            reason: { message: build.isCancelled ? 'build was cancelled' : message },
          }),
      );
      return [202];
    },
    'GET /templates/:name/builds/:id/status': ({ name, id, query }) => {
      const { status, reason, log } = this.#find(id);
      const from = Number(query.get('logsOffset'));
      const logEntries = log
        .slice(from, from + LOG_PAGE)
        .map((message) => ({ timestamp: new Date(), level: 'info', message }));
      return [200, { templateID: name, buildID: id, status, reason, logEntries, logs: [] }];
    },
  };

  /** What a sandbox starts from. E2B's own `base` is an empty home. */
  diskOf(name) {
    if (name === 'base') return undefined;
    const build = this.builds.findLast((each) => each.name === name && each.status === 'ready');
    if (!build) throw new Refusal(404, `template '${name}' not found`);
    return build.disk;
  }

  async close() {
    for (const build of this.builds) {
      cancel(build);
      await build.done;
    }
  }

  #find(id) {
    const build = this.builds.find((each) => each.id === id);
    if (!build) throw new Refusal(404, 'Build not found');
    return build;
  }

  async #run(build) {
    this.#network ??= readNetworkSettings();
    await makeDisk(build.disk);
    for (const step of build.steps) {
      build.log.push(`${step.type} ${step.args.join(' ')}`);
      if (step.type === 'COPY') await this.#copy(build, step);
      else if (step.type === 'RUN') await runStep(build, step.args[0], await this.#network);
      else if (step.type !== 'USER' || step.args[0] !== 'user')
        throw new Error(`The stand-in lacks ${build.log.at(-1)}`);
    }
  }

  async #copy({ disk }, { args: [source, target], filesHash }) {
    const inHome = relative(HOME, target);
    if (inHome.startsWith('..')) throw new Error(`The stand-in copies only into ${HOME}`);
    const unpacked = join(disk, filesHash);
    const destination = join(disk, 'home', inHome);
    for (const folder of [unpacked, dirname(destination)]) await mkdir(folder, { recursive: true });
    await writeFile(`${unpacked}.tar`, this.#uploads.get(filesHash));
    await promisify(execFile)('tar', ['-xf', `${unpacked}.tar`, '-C', unpacked]);
    await rename(join(unpacked, source), destination);
  }
}

function cancel(build) {
  build.isCancelled = true;
  build.process?.kill('SIGKILL');
}

async function runStep(build, command, network) {
  if (build.isCancelled) throw new Error();
  const step = runOnDisk(build.disk, ['/bin/bash', '-l', '-c', command], { network });
  build.process = step;
  for (const input of [step.stdout, step.stderr]) createInterface({ input }).on('line', (line) => build.log.push(line));
  const [code] = await once(step, 'close');
  if (code !== 0) throw new Error(`failed to run command: exit status ${code}`);
}
