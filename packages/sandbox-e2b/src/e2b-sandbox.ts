import {
  BuildloopError,
  type ConnectOptions,
  type CreateSandboxOptions,
  type Sandbox,
  type SandboxProvider,
} from '@buildloop/core';
import { installTemplate, onceSucceeded, ProviderState, RemoteSandbox } from '@buildloop/sandbox-kit';
import type { Sandbox as SdkSandbox } from 'e2b';
import { Account } from './account.js';
import { E2bMachine } from './e2b-machine.js';
import { APP, HOME, STAMP, USER } from './layout.js';
import { DAY_MS, type E2bSandboxOptions, type Settings, settingsOf } from './options.js';
import { createSandbox, FIRST_LIFE_MS, isRunning, removeLongPaused, resumeSandbox } from './sandboxes.js';
import { shellWords } from './shell-words.js';
import { TemplateBuilds } from './template-builds.js';
import { type MakeRoom, withRoom } from './with-room.js';

/** The SDK puts an id into a URL, and E2B answers any other kind with an error that is not a 404. */
const E2B_ID = /^[a-z0-9]+$/;
const HELD = 'buildloop-template-is-here';

/**
 * Creates a sandbox provider that runs each project in its own E2B sandbox. The only required setting is an API key,
 * from the `E2B_API_KEY` environment variable or the `apiKey` option.
 *
 * @throws `invalid_input` if an option is invalid.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { e2bSandbox } from '@buildloop/sandbox-e2b';
 *
 * const builder = new Orchestrator({ models, sandbox: e2bSandbox() });
 * ```
 */
export function e2bSandbox(options: E2bSandboxOptions = {}): SandboxProvider {
  return new E2bSandboxProvider(settingsOf('e2bSandbox()', options));
}

class E2bSandboxProvider implements SandboxProvider {
  readonly isRemote = true;
  private readonly settings: Settings;
  private readonly state = new ProviderState();
  private readonly builds: TemplateBuilds;
  private readonly account = onceSucceeded(() => Account.open(this.settings));

  private nextSweepAt = 0;

  constructor(settings: Settings) {
    this.settings = settings;
    this.builds = new TemplateBuilds(settings, this.state.closed);
  }

  create(options: CreateSandboxOptions): Promise<Sandbox> {
    return this.withAccount('create a sandbox', async (account) => {
      this.sweepIfDue(account);
      const created = await this.start(account, options);
      let sandbox: Sandbox | undefined;
      try {
        if (this.isExposed(created)) {
          const message =
            'E2B gave the sandbox no traffic token, so its preview would be public. Update your E2B deployment, or turn `privatePreviews` off.';
          throw new BuildloopError('sandbox_unavailable', message);
        }
        sandbox = this.open(account, created, options.makeRoom);
        if (this.settings.template) await this.furnish(account, created, sandbox, options);
        this.state.closed.throwIfAborted();
        return sandbox;
      } catch (error) {
        // The first error says more than one from the removal would.
        await (sandbox?.destroy() ?? created.kill()).catch(() => {});
        throw error;
      }
    });
  }

  connect(id: string, { makeRoom, onlyIfAwake }: ConnectOptions = {}): Promise<Sandbox | undefined> {
    return this.withAccount('connect to the sandbox', async (account) => {
      if (!E2B_ID.test(id) || (onlyIfAwake && !(await isRunning(account, id)))) return undefined;
      const found = await withRoom(account, makeRoom, () => resumeSandbox(account, id, FIRST_LIFE_MS));
      if (!found || !this.isExposed(found)) return found && this.open(account, found, makeRoom);
      // It was made before previews were private, which cannot be changed. The store has its files.
      await found.kill();
      return undefined;
    });
  }

  close(): Promise<void> {
    return this.state.close();
  }

  private withAccount<T>(action: string, work: (account: Account) => Promise<T>): Promise<T> {
    return this.state.track(async () => {
      const account = await this.account();
      return account.explaining(action, () => work(account));
    });
  }

  /** Only creations add to the pile, so one sweep a day goes with them. If it fails, the next does its work. */
  private sweepIfDue(account: Account): void {
    if (Date.now() < this.nextSweepAt) return;
    this.nextSweepAt = Date.now() + DAY_MS;
    this.state.track(() => removeLongPaused(account, this.settings.keepPausedMs, this.state.closed)).catch(() => {});
  }

  private async start(account: Account, options: CreateSandboxOptions): Promise<SdkSandbox> {
    const { template: name, privatePreviews: isPrivate = false } = this.settings;
    // A store in memory forgets it with its process.
    const keepPausedMs = Math.min(this.settings.keepPausedMs, options.forgottenAt ? DAY_MS : Number.POSITIVE_INFINITY);
    const create = (template: string): Promise<SdkSandbox | undefined> =>
      withRoom(account, options.makeRoom, () => {
        this.state.closed.throwIfAborted();
        return createSandbox(account, { template, projectId: options.projectId, isPrivate, keepPausedMs });
      });
    const created = await (name ? create(name) : this.builds.use(account, options, create));
    if (created) return created;
    const message = `E2B has no finished template called ${name}. Check the name and the API key's team, or build it with buildE2bTemplate().`;
    throw new BuildloopError('sandbox_unavailable', message);
  }

  /** Puts the project template into a sandbox from the host's own E2B template, unless it is there. */
  private async furnish(
    account: Account,
    created: SdkSandbox,
    sandbox: Sandbox,
    { template, onProgress }: CreateSandboxOptions,
  ): Promise<void> {
    const isHeld = `[ "$(cat ${STAMP})" = ${shellWords(template.id)} ]`;
    const command = `if ${isHeld}; then echo ${HELD}; else rm -rf ${APP} ${STAMP} && mkdir ${APP}; fi`;
    const { stdout } = await created.commands
      .run(command, { user: USER, cwd: HOME, signal: this.state.closed })
      .catch((error: unknown) => {
        if (!(error instanceof account.sdk.CommandExitError)) throw error;
        const message = `Cannot empty ${APP} in the E2B template ${this.settings.template} (${account.reasonOf(error.stderr.trim())}). Everything in that folder must be owned by \`${USER}\`.`;
        throw new BuildloopError('sandbox_unavailable', message);
      });
    if (stdout.includes(HELD)) return;

    onProgress("Installing the template's dependencies.");
    await sandbox.keepAlive(this.settings.installTimeoutMs + FIRST_LIFE_MS);
    await installTemplate(sandbox, template, this.settings.installTimeoutMs);
  }

  private isExposed({ trafficAccessToken }: SdkSandbox): boolean {
    return Boolean(this.settings.privatePreviews) && !trafficAccessToken;
  }

  private open(account: Account, sandbox: SdkSandbox, makeRoom: MakeRoom): Sandbox {
    return this.state.open(
      (onReleased) => new RemoteSandbox(new E2bMachine(account, sandbox, this.settings, makeRoom), onReleased),
    );
  }
}
