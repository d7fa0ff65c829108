import { BuildloopError } from '@buildloop/core';
import { checkOptions, DEFAULT_INSTALL_TIMEOUT_MS } from '@buildloop/sandbox-kit';
import { z } from 'zod';

/** Resource limits for each container. */
export interface DockerLimits {
  /**
   * The memory limit in megabytes. Containers have no swap.
   *
   * @defaultValue `2_048`
   */
  memoryMb?: number;
  /**
   * The number of CPUs that a container may use. The number can be a fraction.
   *
   * @defaultValue `2`
   */
  cpus?: number;
  /**
   * The maximum number of processes and threads, counted together.
   *
   * @defaultValue `1_024`
   */
  pids?: number;
}

/** Options for `dockerSandbox()`. */
export interface DockerSandboxOptions {
  /**
   * The Docker image for project types that do not specify an image. The image must have Bash and Node 20 or later.
   *
   * @defaultValue `'node:24-bookworm'`
   */
  image?: string;
  /**
   * Credentials for pulling images from a private registry. The credentials are sent only when the image is on the
   * registry at `serveraddress`.
   */
  registryAuth?: {
    /** The registry's host, such as `ghcr.io`. */
    serveraddress: string;
    /** The user name for the registry. */
    username: string;
    /** The password or access token for the registry. */
    password: string;
  };
  /** The memory, CPU and process limits for each container. */
  limits?: DockerLimits;
  /**
   * The container runtime for projects' containers, such as `runsc` for gVisor.
   *
   * @defaultValue Docker's default runtime
   *
   * @remarks The container that installs a template's dependencies always uses Docker's default runtime.
   */
  runtime?: string;
  /**
   * The name of an existing Docker network for all projects to share. You are then responsible for isolating the
   * projects from each other. This option cannot be combined with `subnet`.
   *
   * @defaultValue A separate network for each project
   */
  network?: string;
  /**
   * The IPv4 range from which projects' networks are allocated, in CIDR notation. Each project uses 8 addresses.
   *
   * @defaultValue `'10.213.0.0/16'`
   */
  subnet?: string;
  /**
   * The Docker network of the container that installs a template's dependencies. For example, use `host` if your npm
   * registry listens on loopback.
   *
   * @defaultValue The `network` option if set, and otherwise a separate network
   */
  installNetwork?: string;
  /**
   * The IPv4 address on the Docker host at which preview ports are published and reached. This option is required if
   * Docker runs on another machine.
   *
   * @defaultValue `'127.0.0.1'`
   */
  publishOn?: string;
  /** Environment variables for every process in a sandbox. Generated code can read the values. */
  env?: Record<string, string>;
  /**
   * The timeout for installing a template's dependencies, in milliseconds.
   *
   * @defaultValue `600_000` (10 minutes)
   */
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
    network: name.refine(
      (value) => !/^(?:host|none|container:.*)$/.test(value),
      'must be a network that can publish ports, so not host, none or container:<name>',
    ),
    subnet: z.cidrv4().refine((value) => /\/(?:[89]|1\d|2[0-9])$/.test(value), 'must be from a /8 to a /29'),
    installNetwork: name,
    publishOn: z
      .ipv4()
      .refine((value) => value !== '0.0.0.0', 'must be a specific address at which browsers can reach the Docker host'),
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
