import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll } from 'vitest';
import { has } from './needs.js';

const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
const isInstalled = (program: string) => folders.some((folder) => existsSync(join(folder, program)));
const isRoot = process.getuid?.() === 0;

/** For `describe.runIf`. Only CI uses sudo. */
export const withDocker = has(
  'dockerd, debootstrap and root',
  ['dockerd', 'docker', 'debootstrap'].every(isInstalled) && (isRoot || process.env.BUILDLOOP_CI),
);

/** The test engine's bridged containers have no way out, so templates install on the host's network. */
export const dockerOptions = { image: 'buildloop-test-node', installNetwork: 'host' };

/** Call it in a `describe`. It starts a real engine for those tests, and points `DOCKER_HOST` at it. */
export function useDocker() {
  const before = process.env.DOCKER_HOST;
  let stop: (() => Promise<unknown>) | undefined;
  beforeAll(async () => {
    // A socket's path must be short, so it is not under TMPDIR.
    const folder = await mkdtemp('/tmp/buildloop-docker-');
    process.env.DOCKER_HOST = `unix://${folder}/docker.sock`;
    const script = fileURLToPath(new URL('docker-engine.sh', import.meta.url));
    const [program, ...args] = [...(isRoot ? [] : ['sudo', '-n']), script, folder, dirname(dirname(process.execPath))];
    const engine = spawn(program, args, { detached: true });
    const closed = once(engine, 'close');
    stop = () => engine.stdin.end() && closed;
    let log = '';
    engine.stderr.on('data', (text) => {
      log = log.slice(-2_000) + text;
    });
    const isReady = await Promise.race([once(engine.stdout, 'data').then(() => true), closed.then(() => false)]);
    if (!isReady) throw new Error(`The Docker engine did not start:\n${log}`);
  }, 900_000);
  afterAll(async () => {
    await stop?.();
    if (before === undefined) delete process.env.DOCKER_HOST;
    else process.env.DOCKER_HOST = before;
  });
}
