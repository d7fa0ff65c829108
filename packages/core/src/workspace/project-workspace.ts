import { Serial } from '../async/serial.js';
import type { Sandbox } from '../ports/sandbox.js';
import type { CommandOptions, CommandResult, PreviewState, Workspace, WorkspacePreview } from '../ports/workspace.js';
import { PreviewManager } from '../preview/preview-manager.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Delta } from '../protocol/events.js';
import { Dependencies, INSTALL_TIMEOUT_MS } from './dependencies.js';
import { ProjectFiles } from './project-files.js';
import type { ProjectType } from './project-type.js';
import { runCommand } from './run-command.js';
import { shellQuote } from './shell-quote.js';

export interface PreviewRequest {
  signal: AbortSignal;
  emit?(delta: Delta): void;
}

/** One open project: its sandbox, files, dependencies and dev server. */
export class ProjectWorkspace implements Workspace {
  readonly type: ProjectType;
  readonly files: ProjectFiles;
  readonly preview: WorkspacePreview;
  private readonly sandbox: Sandbox;
  private readonly dependencies: Dependencies;
  private readonly server: PreviewManager;
  private readonly serial = new Serial();
  private readonly stopped = new AbortController();
  /** A page that imported a package before it was installed stays broken until the server restarts. */
  private needsRestart = false;
  /** The manifest that failed to install. It is not tried again in a run, unless the model asks. */
  private failedDigest?: string;

  constructor(sandbox: Sandbox, type: ProjectType, onPreviewChange: (state: PreviewState) => void) {
    this.sandbox = sandbox;
    this.type = type;
    this.files = new ProjectFiles(sandbox);
    this.dependencies = new Dependencies(sandbox);
    const server = new PreviewManager({ sandbox, command: type.devCommand, onChange: onPreviewChange });
    this.server = server;
    this.preview = {
      get state() {
        return server.state;
      },
      logs: (lines) => server.logs(lines),
      restart: () => {
        this.needsRestart = true;
        return this.startPreview({ signal: this.stopped.signal });
      },
    };
  }

  run(command: string, options: CommandOptions & { timeoutMs: number }): Promise<CommandResult> {
    return runCommand(this.sandbox, command, { ...options, kind: 'command' });
  }

  addPackages(packages: string[], { dev, ...options }: CommandOptions & { dev: boolean }): Promise<CommandResult> {
    const command = [this.type.addCommand({ dev }), ...packages.map(shellQuote)].join(' ');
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

  async stop(): Promise<void> {
    this.stopped.abort();
    await this.server.stop();
    await this.sandbox.stop();
  }

  private async install(command: string, options: CommandOptions): Promise<CommandResult> {
    const result = await this.dependencies.install(command, options);
    this.needsRestart ||= result.exitCode === 0;
    return result;
  }

  private async installFailure(signal: AbortSignal): Promise<{ message: string; output: string } | undefined> {
    const subject = 'Installing the dependencies in package.json';
    try {
      const { exitCode, timedOut, output } = await this.install(this.type.installCommand, { signal });
      if (exitCode === 0) return undefined;
      const how = timedOut ? `took more than ${INSTALL_TIMEOUT_MS / 1000} s` : `failed with exit code ${exitCode}`;
      return { message: `${subject} ${how}.`, output };
    } catch (error) {
      // Something of the project's own is in the way, such as a file named node_modules, and the model can remove it.
      if (!(error instanceof BuildloopError) || !['file_error', 'outside_project'].includes(error.code)) throw error;
      return { message: `${subject} failed.`, output: error.message };
    }
  }
}
