import { isDeepStrictEqual } from 'node:util';
import { Serial } from '../async/serial.js';
import type { Blobs } from '../files/blobs.js';
import type { Sandbox } from '../ports/sandbox.js';
import type { CommandOptions, CommandResult, PreviewState, Workspace, WorkspacePreview } from '../ports/workspace.js';
import { hasCode } from '../protocol/errors.js';
import type { Delta } from '../protocol/events.js';
import { Secrets } from '../secrets/secrets.js';
import type { Recipe } from '../stacks/recipe.js';
import { shellQuote } from '../text/shell-quote.js';
import { Dependencies, INSTALL_TIMEOUT_MS } from './dependencies.js';
import { PreviewManager } from './dev-server.js';
import { Mirror, type Origin } from './mirror.js';
import { ProjectFiles } from './project-files.js';
import { runCommand } from './run-command.js';
import { SandboxTree } from './sandbox-tree.js';
import { watchedSandbox } from './watched-sandbox.js';

interface PreviewRequest {
  signal: AbortSignal;
  emit?(delta: Delta): void;
}

interface ProjectWorkspaceOptions {
  sandbox: Sandbox;
  origin: Origin;
  /** What a fresh sandbox was given. */
  templatePaths: string[];
  recipe: Recipe;
  /** Not called before the workspace has a project. */
  blobs(): Blobs;
  onPreviewChange(state: PreviewState): void;
  onError?(error: unknown): void;
}

/** One open project: its sandbox, files, dependencies and dev server. */
export class ProjectWorkspace implements Workspace {
  readonly recipe: Recipe;
  readonly files: ProjectFiles;
  readonly preview: WorkspacePreview;
  readonly mirror: Mirror;
  private readonly sandbox: Sandbox;
  private secrets = new Secrets();
  private readonly dependencies: Dependencies;
  private readonly server: PreviewManager;
  private readonly serial = new Serial();
  private readonly stopped = new AbortController();
  /** A page that imported a package before it was installed stays broken until the server restarts. */
  private needsRestart = false;
  /** The manifest that failed to install. It is not tried again in a run, unless the model asks. */
  private failedDigest?: string;
  /** The listed packages that an install did not bring back. */
  private stillLost: string[] = [];

  constructor(options: ProjectWorkspaceOptions) {
    const { sandbox: bare, origin, templatePaths, recipe, blobs, onPreviewChange, onError } = options;
    const tree = new SandboxTree(bare, blobs, templatePaths);
    const sandbox = watchedSandbox(bare, tree, () => this.secrets);
    this.mirror = new Mirror(bare, tree, origin);
    this.sandbox = sandbox;
    this.recipe = recipe;
    this.files = new ProjectFiles(sandbox);
    this.dependencies = new Dependencies(sandbox);
    const server = new PreviewManager({ sandbox, command: recipe.devCommand, onChange: onPreviewChange, onError });
    this.server = server;
    this.preview = {
      get state() {
        return server.state;
      },
      logs: (lines) => server.logs(lines),
      fetch: (path, options) => sandbox.fetchPreview(path, options),
      restart: () => {
        this.needsRestart = true;
        return this.startPreview({ signal: this.stopped.signal });
      },
    };
  }

  get sandboxId(): string {
    return this.sandbox.id;
  }

  /** Asks the sandbox, so that no other fault is taken for its loss. */
  isLost(): Promise<boolean> {
    return this.sandbox.scan({ under: [], skip: [], maxFiles: 1 }).then(
      () => false,
      (error: unknown) => hasCode(error, 'sandbox_lost'),
    );
  }

  /** A dev server that has other secrets restarts at the next refresh. */
  useSecrets(secrets: Secrets): void {
    this.needsRestart ||= this.server.state.status === 'running' && !isDeepStrictEqual(secrets.env, this.secrets.env);
    this.secrets = secrets;
  }

  /** Gives why the install failed, if it did. */
  installIfNeeded(signal: AbortSignal): Promise<{ message: string; output: string } | undefined> {
    return this.serial.run(async () =>
      (await this.dependencies.check()).installed ? undefined : this.installFailure(signal),
    );
  }

  run(command: string, options: CommandOptions & { timeoutMs: number }): Promise<CommandResult> {
    return runCommand(this.sandbox, command, { ...options, kind: 'command' });
  }

  addPackages(packages: string[], { dev, ...options }: CommandOptions & { dev: boolean }): Promise<CommandResult> {
    const command = [this.recipe.addCommand({ dev }), ...packages.map(shellQuote)].join(' ');
    return this.serial.run(() => this.install(command, options));
  }

  /** Like `refreshPreview`, but it tries again an install that failed before. */
  startPreview(request: PreviewRequest): Promise<PreviewState> {
    this.failedDigest = undefined;
    return this.refreshPreview(request);
  }

  /** Installs what `package.json` has gained, and starts the dev server if it is down. It is cheap when all is well. */
  refreshPreview({ signal, emit }: PreviewRequest): Promise<PreviewState> {
    return this.serial.run(async () => {
      signal.throwIfAborted();
      // A manifest that cannot be read is the project's fault, and the dev server's log will say so.
      const { digest, installed } = await this.dependencies.check().catch(() => ({ digest: '', installed: true }));
      if (!installed) {
        if (digest === this.failedDigest) return this.server.state;
        emit?.({ type: 'status', phase: 'installing', message: 'Installing dependencies' });
        const failure = await this.installFailure(signal);
        signal.throwIfAborted();
        if (failure) {
          this.failedDigest = digest;
          return this.server.fail(failure.message, failure.output);
        }
      }

      this.failedDigest = undefined;
      const restart = this.needsRestart;
      this.needsRestart = false;
      if (restart || this.server.state.status !== 'running') {
        emit?.({ type: 'status', phase: 'starting_preview', message: 'Starting the dev server' });
      }
      return restart ? this.server.restart(signal) : this.server.start(signal);
    });
  }

  /** Like `startPreview`, and it also mends what no file of the project explains: lost packages, and a hung server. */
  async mendPreview(request: PreviewRequest): Promise<PreviewState> {
    const { signal, emit } = request;
    const lost = (): Promise<string[]> => this.dependencies.lost().catch(() => []);
    if ((await this.startPreview(request)).status === 'running') await this.server.revive(signal);
    return this.serial.run(async () => {
      const isInstalled = this.failedDigest === undefined;
      if (!isInstalled || (await lost()).every((name) => this.stillLost.includes(name))) return this.server.state;
      emit?.({ type: 'status', phase: 'installing', message: 'Installing dependencies' });
      await this.installFailure(signal);
      this.stillLost = await lost();
      this.needsRestart = false;
      return this.server.restart(signal);
    });
  }

  keepAlive(ms: number): Promise<void> {
    return this.sandbox.keepAlive(ms);
  }

  async detach(): Promise<{ running: boolean }> {
    this.stopped.abort();
    await this.server.detach();
    return this.sandbox.detach();
  }

  async stop(): Promise<void> {
    this.stopped.abort();
    await this.server.stop();
    await this.sandbox.stop();
  }

  async destroy(): Promise<void> {
    this.stopped.abort();
    await this.server.stop();
    await this.sandbox.destroy();
  }

  private async install(command: string, options: CommandOptions): Promise<CommandResult> {
    const result = await this.dependencies.install(command, options);
    this.needsRestart ||= result.exitCode === 0;
    return result;
  }

  private async installFailure(signal: AbortSignal): Promise<{ message: string; output: string } | undefined> {
    const subject = 'Installing the dependencies in package.json';
    try {
      const { exitCode, timedOut, output } = await this.install(this.recipe.installCommand, { signal });
      if (exitCode === 0) return undefined;
      const how = timedOut ? `took more than ${INSTALL_TIMEOUT_MS / 1000} s` : `failed with exit code ${exitCode}`;
      return { message: `${subject} ${how}.`, output };
    } catch (error) {
      // Something of the project's own is in the way, such as a file named node_modules, and the model can remove it.
      if (!hasCode(error, 'file_error', 'outside_project')) throw error;
      return { message: `${subject} failed.`, output: error.message };
    }
  }
}
