import { BuildloopError, type PreviewAddress, type SpawnOptions } from '@buildloop/core';
import { type Guest, guestCommand, type Machine } from '@buildloop/sandbox-kit';
import type { Sandbox } from 'e2b';
import type { Account } from './account.js';
import { APP, PREVIEW_PORT } from './layout.js';
import { fillPreviewUrl, type Settings } from './options.js';
import { FIRST_LIFE_MS, resumeSandbox } from './sandboxes.js';
import { startGuest } from './start-guest.js';
import { type MakeRoom, withRoom } from './with-room.js';

/** The most that E2B's smallest plan grants at once. */
const MAX_LIFE_MS = 3_600_000;

/** One E2B sandbox, as a machine for the guest. */
export class E2bMachine implements Machine {
  readonly id: string;
  readonly directory: string = APP;
  readonly outOfMemoryNote: string =
    'Out of memory: a process was killed. Do less at once, or have the host raise memoryMb in e2bSandbox().';
  private readonly account: Account;
  private readonly settings: Settings;
  private readonly makeRoom: MakeRoom;
  private sandbox: Sandbox;
  private resuming?: Promise<Sandbox | undefined>;
  private promisedUntil = 0;
  private isStopped = false;

  constructor(account: Account, sandbox: Sandbox, settings: Settings, makeRoom: MakeRoom) {
    this.id = sandbox.sandboxId;
    this.account = account;
    this.sandbox = sandbox;
    this.settings = settings;
    this.makeRoom = makeRoom;
  }

  startGuest(input: string, onOutput: (text: string) => void): Promise<Guest> {
    const { account } = this;
    const reasonOf = (error: unknown): string => account.reasonOf(error);
    const start = (): Promise<Guest> =>
      startGuest(this.sandbox, { command: guestCommand(this), input, onOutput, reasonOf });
    return this.awake('run a program in the sandbox', () =>
      start().catch((error: unknown): Guest => {
        if (this.seemsGone(error) || account.statusOf(error)) throw error;
        // It may have started all the same. As a broken link, a file call is repeated and a command is killed.
        return { ended: Promise.resolve(reasonOf(error)), close() {} };
      }),
    );
  }

  assertThere(): Promise<void> {
    return this.awake('reach the sandbox', async () => {
      const { state } = await this.sandbox.getInfo();
      if (state === 'paused') await this.resume();
    });
  }

  async env(kind: SpawnOptions['kind']): Promise<Record<string, string>> {
    // Behind the host's proxy, the app still sees E2B's name for it, and Vite refuses names that it was not told.
    const isProxied = kind === 'server' && this.settings.previewUrl;
    const hosts = isProxied && { __VITE_ADDITIONAL_SERVER_ALLOWED_HOSTS: this.sandbox.getHost(PREVIEW_PORT) };
    return { ...hosts, ...this.settings.env };
  }

  async previewAddress(): Promise<PreviewAddress> {
    await this.assertThere();
    const { previewUrl } = this.settings;
    const token = this.sandbox.trafficAccessToken;
    return {
      host: '0.0.0.0',
      port: PREVIEW_PORT,
      url: previewUrl
        ? fillPreviewUrl(previewUrl, this.id, PREVIEW_PORT)
        : `https://${this.sandbox.getHost(PREVIEW_PORT)}`,
      ...(token && { headers: { 'e2b-traffic-access-token': token } }),
    };
  }

  keepAlive(ms: number): Promise<void> {
    const lifeMs = Math.min(ms, MAX_LIFE_MS);
    this.promisedUntil = Date.now() + lifeMs;
    return this.awake("update the sandbox's timeout", () => this.sandbox.setTimeout(lifeMs));
  }

  /** A pause keeps processes, so they are ended first. */
  async stop(endProcesses: () => Promise<void>): Promise<void> {
    await endProcesses();
    this.isStopped = true;
    await this.account.explaining('pause the sandbox', async () => {
      await this.sandbox.pause().catch((error: unknown) => (this.seemsGone(error) ? false : Promise.reject(error)));
    });
  }

  async destroy(): Promise<void> {
    await this.account.explaining('remove the sandbox', () => this.sandbox.kill());
  }

  /** A paused sandbox answers as one that is gone does. Only an attempt to resume it tells them apart. */
  private awake<T>(action: string, work: () => Promise<T>): Promise<T> {
    const { account } = this;
    return account.explaining(action, async () => {
      try {
        return await work();
      } catch (error) {
        if (!this.seemsGone(error) && !account.isChanging(error) && !account.isOvertime(error)) throw error;
        await this.resume();
        return work();
      }
    });
  }

  private seemsGone(error: unknown): boolean {
    const { SandboxNotFoundError, SandboxNotRunningError } = this.account.sdk;
    return error instanceof SandboxNotFoundError || error instanceof SandboxNotRunningError;
  }

  private async resume(): Promise<void> {
    const attempt = async (): Promise<Sandbox | undefined> => {
      // The processes that a stop ends make their watchers ask after the sandbox, which must not undo the pause.
      if (this.isStopped) throw new BuildloopError('closed', 'The sandbox has been stopped. Connect to it again.');
      return resumeSandbox(this.account, this.id, Math.max(this.promisedUntil - Date.now(), FIRST_LIFE_MS));
    };
    // Calls that find it paused together share one resume, or each would have a preview stopped.
    this.resuming ??= withRoom(this.account, this.makeRoom, attempt).finally(() => {
      this.resuming = undefined;
    });
    const sandbox = await this.resuming;
    if (!sandbox) throw new BuildloopError('sandbox_lost', `The E2B sandbox ${this.id} is gone.`);
    this.sandbox = sandbox;
  }
}
