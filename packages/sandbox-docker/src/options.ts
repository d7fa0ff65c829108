import { BuildloopError } from '@buildloop/core';
import { checkOptions, DEFAULT_INSTALL_TIMEOUT_MS } from '@buildloop/sandbox-kit';
import { z } from 'zod';

/** For each container. */
export interface DockerLimits {
  /** With no swap. Default 2,048. */
  memoryMb?: number;
  /** Default 2. */
  cpus?: number;
  /** Processes and threads together. Default 1,024. */
  pids?: number;
}

export interface DockerSandboxOptions {
  /** For project types that name none. It must have Bash and Node 20 or later. Default `node:24-bookworm`. */
  image?: string;
  /** For pulling from a private registry. They are sent only with images from `serveraddress`. */
  registryAuth?: { serveraddress: string; username: string; password: string };
  limits?: DockerLimits;
  /** The runtime of projects' containers, such as `runsc` for gVisor. Default: the engine's. */
  runtime?: string;
  /** An existing network for all projects, which it is then yours to keep apart. Default: one for each project. */
  network?: string;
  /** The range that projects' own networks are cut from, 8 addresses each. Default `10.213.0.0/16`. */
  subnet?: string;
  /** The network of a template's one install, such as `host` for a registry on loopback. Default: as for a project. */
  installNetwork?: string;
  /** The address of the engine's machine that previews are published on and reached at. Default `127.0.0.1`. */
  publishOn?: string;
  /** Variables for every process in a sandbox. Generated code can read them. */
  env?: Record<string, string>;
  /** How long a template's install may take. Default 10 minutes. */
  installTimeoutMs?: number;
}

type Defaulted = 'image' | 'subnet' | 'env' | 'installTimeoutMs';

export interface Settings
  extends Omit<DockerSandboxOptions, Defaulted>,
    Required<Pick<DockerSandboxOptions, Defaulted>> {
  limits: Required<DockerLimits>;
}

const name = z.string().min(1);

const optionsSchema = z
  .strictObject({
    image: z.string().regex(/^\w[\w./:@-]*$/, 'must be the name of an image, such as node:24'),
    registryAuth: z.strictObject({ serveraddress: name, username: name, password: name }),
    limits: z.strictObject({ memoryMb: z.int().min(64), cpus: z.number().min(0.01), pids: z.int().min(64) }).partial(),
    runtime: name,
    network: name.refine((value) => !/^(?:host|none|container:.*)$/.test(value), 'must be one that can publish a port'),
    subnet: z.cidrv4().refine((value) => /\/(?:[89]|1\d|2[0-9])$/.test(value), 'must be from a /8 to a /29'),
    installNetwork: name,
    publishOn: z.ipv4().refine((value) => value !== '0.0.0.0', 'must be one address, at which browsers reach it'),
    env: z.record(z.string(), z.string()),
    installTimeoutMs: z.int().min(1).max(86_400_000),
  })
  .partial();

export function settingsOf(options: DockerSandboxOptions): Settings {
  checkOptions('dockerSandbox()', optionsSchema, options);
  if (options.network && options.subnet)
    throw new BuildloopError('invalid_input', 'dockerSandbox() takes `network` or `subnet`, and not both.');
  const { memoryMb = 2_048, cpus = 2, pids = 1_024 } = options.limits ?? {};
  return {
    ...options,
    image: options.image ?? 'node:24-bookworm',
    subnet: options.subnet ?? '10.213.0.0/16',
    env: options.env ?? {},
    installTimeoutMs: options.installTimeoutMs ?? DEFAULT_INSTALL_TIMEOUT_MS,
    limits: { memoryMb, cpus, pids },
  };
}
