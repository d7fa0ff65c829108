import { buffer } from 'node:stream/consumers';
import { CREDENTIAL_ADDRESSES } from '@buildloop/sandbox-kit';
import type Docker from 'dockerode';
import { pack } from 'tar-stream';
import { inTime, LABEL, unless } from './engine.js';
import { KEEPER_USER, keeperCommand } from './keeper.js';
import { createNetwork, removeNetwork } from './networks.js';
import type { Settings } from './options.js';

export const PREVIEW_PORT = 8080;
export const USER_ID = 1000;
export const FOLDERS = { base: '/workspace', app: '/workspace/app', home: '/workspace/home' } as const;
/** Docker's default. A quota works on any engine, and `NanoCpus` is refused on one with fewer cores. */
const CPU_PERIOD_MICROS = 100_000;

export interface ContainerSpec {
  id: string;
  image: string;
  /** How long it lives unless it is given more. */
  lifeMs: number;
  /** Absent for a network of its own. */
  network?: string;
  runtime?: string;
  /** The host's port for its preview, if it has one. */
  hostPort?: number;
  env?: Record<string, string>;
  /** Unpacked at its root before it starts. */
  archive?: Buffer;
}

/** Creates and starts a hardened container. A failure leaves nothing behind. */
export async function startContainer(docker: Docker, spec: ContainerSpec, settings: Settings): Promise<void> {
  try {
    if (!spec.network) await createNetwork(docker, spec.id, settings.subnet);
    const container = await inTime((deadline) => docker.createContainer({ ...configOf(spec, settings), ...deadline }));
    const { archive } = spec;
    if (archive) await inTime((deadline) => container.putArchive(archive, { path: '/', ...deadline }));
    await inTime((deadline) => container.start(deadline));
  } catch (error) {
    // If the engine is down this fails too, and the reaper has them later.
    await removeContainer(docker, spec.id).catch(() => {});
    throw error;
  }
}

/** Removes it and its network, and succeeds if they are gone already. */
export async function removeContainer(docker: Docker, id: string): Promise<void> {
  const container = docker.getContainer(id);
  const removing = inTime((deadline) => container.remove({ force: true, v: true, ...deadline }));
  const removed = await removing.then(() => true, unless(404, 409));
  // A 409 means that Docker is removing it already.
  if (!removed) await inTime((deadline) => container.wait({ condition: 'removed', ...deadline })).catch(unless(404));
  await removeNetwork(docker, id);
}

/** The project's folders, which must be its user's, and some files of root's. */
export function baseArchive(files: Record<string, Buffer>): Promise<Buffer> {
  const archive = pack();
  for (const name of Object.values(FOLDERS))
    archive.entry({ name: name.slice(1), type: 'directory', uid: USER_ID, gid: USER_ID, mode: 0o755 });
  for (const [name, content] of Object.entries(files)) archive.entry({ name: name.slice(1), mode: 0o644 }, content);
  archive.finalize();
  return buffer(archive);
}

function configOf(spec: ContainerSpec, { limits, publishOn = '127.0.0.1' }: Settings): Docker.ContainerCreateOptions {
  const port = `${PREVIEW_PORT}/tcp`;
  const memory = limits.memoryMb * 2 ** 20;
  return {
    name: spec.id,
    Image: spec.image,
    Labels: { [LABEL]: spec.id },
    User: KEEPER_USER,
    Entrypoint: keeperCommand(spec.lifeMs),
    Cmd: [],
    OpenStdin: true,
    WorkingDir: '/',
    Env: Object.entries({ HOME: FOLDERS.home, ...spec.env }).map((pair) => pair.join('=')),
    Healthcheck: { Test: ['NONE'] },
    ...(spec.hostPort && { ExposedPorts: { [port]: {} } }),
    // What a container sends to an address of its own never leaves it, which takes no firewall and no capability.
    // On a network of the host's choosing, other machines might take the container for the real service.
    ...(!spec.network && {
      NetworkingConfig: { EndpointsConfig: { [spec.id]: { IPAMConfig: { LinkLocalIPs: CREDENTIAL_ADDRESSES.ipv4 } } } },
    }),
    HostConfig: {
      AutoRemove: true,
      Init: true,
      CapDrop: ['ALL'],
      SecurityOpt: ['no-new-privileges'],
      Memory: memory,
      MemorySwap: memory,
      CpuPeriod: CPU_PERIOD_MICROS,
      CpuQuota: Math.round(limits.cpus * CPU_PERIOD_MICROS),
      PidsLimit: limits.pids,
      LogConfig: { Type: 'none', Config: {} },
      NetworkMode: spec.network ?? spec.id,
      Runtime: spec.runtime,
      ...(spec.hostPort && { PortBindings: { [port]: [{ HostIp: publishOn, HostPort: `${spec.hostPort}` }] } }),
    },
  };
}
