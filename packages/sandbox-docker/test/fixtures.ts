import { execFile } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { onTestFinished } from 'vitest';
import { dockerOptions } from '../../../test/support/docker.js';
import { template } from '../../sandbox-local/test/fixtures.js';
import { type DockerSandboxOptions, dockerSandbox } from '../src/index.js';

/** Docker's own command, so that the adapter is not its own witness. */
export const docker = async (...args: string[]) => (await promisify(execFile)('docker', args)).stdout.trim();

/** The names of the containers and networks that have the label. */
export async function leftovers(id?: string) {
  const filter = ['--filter', `label=buildloop.sandbox${id ? `=${id}` : ''}`];
  const containers = await docker('ps', '-a', ...filter, '--format', 'container {{.Names}}');
  const networks = await docker('network', 'ls', ...filter, '--format', 'network {{.Name}}');
  return `${containers}\n${networks}`.split('\n').filter(Boolean);
}

export function setUp(options: DockerSandboxOptions = {}, defaults: DockerSandboxOptions = dockerOptions) {
  const provider = dockerSandbox({ ...defaults, ...options });
  onTestFinished(() => provider.close());
  const progress: string[] = [];
  async function create(from = template()) {
    const sandbox = await provider.create({
      projectId: 'Café',
      template: from,
      onProgress: (text) => progress.push(text),
    });
    onTestFinished(() => sandbox.destroy());
    return sandbox;
  }
  return { provider, progress, create };
}

/** A stand-in for a registry, with one image, `bare`, that holds 45 MB of noise and no programs. */
export async function standInRegistry() {
  const digestOf = (bytes: Buffer) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
  const archive = pack();
  archive.entry({ name: 'noise' }, randomBytes(45e6));
  archive.finalize();
  const tar = await buffer(archive);
  const layer = gzipSync(tar, { level: 0 });
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch;
  const config = Buffer.from(
    JSON.stringify({ architecture, os: 'linux', rootfs: { type: 'layers', diff_ids: [digestOf(tar)] } }),
  );
  const describe = (kind: string, bytes: Buffer) => ({
    mediaType: `application/vnd.docker.${kind}`,
    size: bytes.length,
    digest: digestOf(bytes),
  });
  const mediaType = 'application/vnd.docker.distribution.manifest.v2+json';
  const layers = [describe('image.rootfs.diff.tar.gzip', layer)];
  const manifest = Buffer.from(
    JSON.stringify({ schemaVersion: 2, mediaType, config: describe('container.image.v1+json', config), layers }),
  );
  const routes = new Map([
    ['/v2/', Buffer.from('{}')],
    ...['latest', digestOf(manifest)].map((name) => [`/v2/bare/manifests/${name}`, manifest] as const),
    ...[config, layer].map((bytes) => [`/v2/bare/blobs/${digestOf(bytes)}`, bytes] as const),
  ]);

  const server = createServer(({ url = '', headers }, response) => {
    const body = routes.get(url);
    if (headers.authorization !== `Basic ${btoa('me:hush')}`)
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="stand-in"' }).end();
    if (!body) return response.writeHead(404).end('{"errors":[{"code":"MANIFEST_UNKNOWN","message":"unknown"}]}');
    response.writeHead(200, { 'content-type': mediaType, 'content-length': body.length }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const serveraddress = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { serveraddress, username: 'me', password: 'hush' };
}
