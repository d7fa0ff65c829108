import { PassThrough } from 'node:stream';
import { BuildloopError, type PreviewAddress } from '@buildloop/core';
import { type Guest, guestCommand, type Machine, type TunnelEnd, Tunnels } from '@buildloop/sandbox-kit';
import type Docker from 'dockerode';
import { FOLDERS, PREVIEW_PORT, removeContainer, USER_ID } from './containers.js';
import { explaining, inTime, LABEL, unless } from './engine.js';
import { attach, exec } from './exec.js';
import { tellKeeper } from './keeper.js';

/** A container's processes die a moment before Docker knows that it has. */
const DYING_MS = 500;

/** One container, as a machine for the guest. */
export class ContainerMachine implements Machine {
  readonly id: string;
  readonly directory: string = FOLDERS.app;
  readonly outOfMemoryNote: string;
  readonly env: Machine['env'];
  readonly tunnels: Tunnels = new Tunnels((args) => this.startTunnelEnd(args));
  private readonly docker: Docker;
  private readonly container: Docker.Container;

  constructor(docker: Docker, id: string, { env, memoryMb }: { env: Machine['env']; memoryMb: number }) {
    this.id = id;
    this.env = env;
    this.docker = docker;
    this.container = docker.getContainer(id);
    this.outOfMemoryNote =
      `Out of memory: a process was killed at the sandbox's limit of ${memoryMb} MB. ` +
      'Do less at once, or have the host raise limits.memoryMb in dockerSandbox().';
  }

  /** Gives nothing unless it is a sandbox, and running. Docker also finds a container by the start of its id. */
  inspect(): Promise<Docker.ContainerInspectInfo | undefined> {
    return explaining('reach the sandbox', async () => {
      const info = await inTime((deadline) => this.container.inspect(deadline)).catch(unless(404));
      return info?.State.Running && info.Config.Labels?.[LABEL] === this.id ? info : undefined;
    });
  }

  startGuest(input: string, onOutput: (text: string) => void): Promise<Guest> {
    return this.ifThere('run a program in the sandbox', async () => {
      const guest = await exec(this.container, {
        user: `${USER_ID}:${USER_ID}`,
        command: guestCommand(this),
        onOutput,
      });
      guest.write(input);
      return guest;
    });
  }

  async assertThere(): Promise<void> {
    await this.running();
    await inTime((deadline) => this.container.wait(deadline), DYING_MS).catch(() => {});
    await this.running();
  }

  async previewAddress(): Promise<PreviewAddress> {
    const [binding] = (await this.running()).NetworkSettings.Ports?.[`${PREVIEW_PORT}/tcp`] ?? [];
    if (binding) return { host: '0.0.0.0', port: PREVIEW_PORT, url: `http://${binding.HostIp}:${binding.HostPort}` };
    const message = "Docker did not publish the preview's port. Give dockerSandbox() a `network` that is not internal.";
    throw new BuildloopError('sandbox_unavailable', message);
  }

  keepAlive(ms: number): Promise<void> {
    return this.ifThere("update the sandbox's timeout", async () => {
      await this.running();
      if (await tellKeeper(this.container, ms)) return;
      throw new BuildloopError('sandbox_unavailable', 'The sandbox did not confirm its new timeout.', {
        retryable: true,
      });
    });
  }

  /** The store has the files and the image has the dependencies, so an idle container is not worth keeping. */
  stop(): Promise<void> {
    return this.destroy();
  }

  destroy(): Promise<void> {
    return explaining('remove the sandbox', () => removeContainer(this.docker, this.id));
  }

  private startTunnelEnd(args: string[]): Promise<TunnelEnd> {
    return this.ifThere('open a tunnel to the database', async () => {
      const output = new PassThrough();
      const program = { user: `${USER_ID}:${USER_ID}`, command: ['node', ...args] };
      const { socket, closed } = await attach(this.container, program, output, new PassThrough().resume());
      return { input: socket, output, ended: closed };
    });
  }

  private async running(): Promise<Docker.ContainerInspectInfo> {
    const info = await this.inspect();
    if (!info) throw new BuildloopError('sandbox_lost', `The container ${this.id} is gone.`);
    return info;
  }

  /** No status of Docker's is taken for a loss until an inspection confirms it. */
  private ifThere<T>(action: string, work: () => Promise<T>): Promise<T> {
    return explaining(action, work).catch(async (error: unknown) => {
      await this.assertThere();
      throw error;
    });
  }
}
