import { BuildloopError, type CreateSandboxOptions, type Sandbox, type SandboxProvider } from '@buildloop/core';
import {
  type NetworkSettings,
  onceSucceeded,
  ProviderState,
  RemoteSandbox,
  readNetworkSettings,
  SANDBOX_ID,
  sandboxIdFor,
  withoutCredentials,
} from '@buildloop/sandbox-kit';
import type Docker from 'dockerode';
import { ContainerMachine } from './container-machine.js';
import { removeContainer, startContainer } from './containers.js';
import { connectEngine, explaining } from './engine.js';
import { removeNetwork } from './networks.js';
import { type DockerSandboxOptions, type Settings, settingsOf } from './options.js';
import { withNextPort } from './ports.js';
import { REAP_INTERVAL_MS, reap } from './reaper.js';
import { TemplateImages } from './template-images.js';

const PREFIX = 'buildloop-';
/** A new container's life until the orchestrator gives it its idle time, which it does at once. */
const FIRST_LIFE_MS = 120_000;

/**
 * Creates a sandbox provider that runs each project in its own hardened Docker container. The provider connects on
 * first use to the Docker engine at `DOCKER_HOST`, or to the local engine if that variable is not set.
 *
 * @throws `invalid_input` if an option is invalid.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { dockerSandbox } from '@buildloop/sandbox-docker';
 *
 * const builder = new Orchestrator({ models, sandbox: dockerSandbox({ limits: { memoryMb: 4_096 } }) });
 * ```
 */
export function dockerSandbox(options: DockerSandboxOptions = {}): SandboxProvider {
  return new DockerSandboxProvider(settingsOf(options));
}

class DockerSandboxProvider implements SandboxProvider {
  private readonly settings: Settings;
  private readonly images: TemplateImages;
  private readonly state = new ProviderState();
  private readonly network = onceSucceeded(readNetworkSettings);
  private readonly engine = onceSucceeded(() => this.start());
  private reaper?: NodeJS.Timeout;

  constructor(settings: Settings) {
    this.settings = settings;
    this.images = new TemplateImages({
      settings,
      closed: this.state.closed,
      network: this.network,
      // The host chose the template, so its install may use a proxy's password. A project's commands may not.
      open: (docker, id) => this.open(this.machine(docker, id, this.network)),
    });
  }

  create({ projectId, template, onProgress }: CreateSandboxOptions): Promise<Sandbox> {
    return this.withEngine('create a sandbox', async (docker) => {
      const { settings, state } = this;
      const { network, runtime } = settings;
      const image = await this.images.prepared(docker, template, onProgress);
      const id = PREFIX + sandboxIdFor(projectId);
      state.closed.throwIfAborted();
      const spec = { id, image, network, runtime, lifeMs: FIRST_LIFE_MS };
      await withNextPort(docker, id, (hostPort) => startContainer(docker, { ...spec, hostPort }, settings));
      if (state.closed.aborted) await removeContainer(docker, id);
      return this.open(this.machine(docker, id));
    });
  }

  connect(id: string): Promise<Sandbox | undefined> {
    return this.withEngine('connect to the sandbox', async (docker) => {
      if (!id.startsWith(PREFIX) || !SANDBOX_ID.test(id)) return undefined;
      const machine = this.machine(docker, id);
      if (await machine.inspect()) return this.open(machine);
      await removeNetwork(docker, id);
      return undefined;
    });
  }

  async close(): Promise<void> {
    await this.state.close();
    clearInterval(this.reaper);
  }

  private withEngine<T>(action: string, work: (docker: Docker) => Promise<T>): Promise<T> {
    return this.state.track(() => explaining(action, async () => work(await this.engine())));
  }

  private async start(): Promise<Docker> {
    const docker = await connectEngine();
    const { host, protocol } = docker.modem as { host?: string; protocol?: string };
    const isRemote = host && (protocol === 'ssh' || !/^(?:localhost|127\.[\d.]+|\[::1\])$/.test(host));
    if (isRemote && !this.settings.publishOn) {
      const message = `Docker runs on ${host}, whose loopback cannot be reached from here. Set publishOn in dockerSandbox() to that machine's private address.`;
      throw new BuildloopError('sandbox_unavailable', message);
    }
    const round = (): void => void this.state.track(() => reap(docker)).catch(() => {});
    round();
    this.reaper = setInterval(round, REAP_INTERVAL_MS).unref();
    return docker;
  }

  private machine(
    docker: Docker,
    id: string,
    network: () => Promise<NetworkSettings> = async () => withoutCredentials(await this.network()),
  ): ContainerMachine {
    const { env, limits } = this.settings;
    return new ContainerMachine(docker, id, {
      memoryMb: limits.memoryMb,
      // A dev server installs nothing.
      env: async (kind) => ({ ...(kind !== 'server' && (await network()).env), ...env }),
    });
  }

  private open(machine: ContainerMachine): Sandbox {
    return this.state.open((onReleased) => new RemoteSandbox(machine, onReleased));
  }
}
