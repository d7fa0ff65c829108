import { sharedController, untilAborted } from '../async/abort.js';
import { twice } from '../async/twice.js';
import type { Sandbox, SandboxProvider } from '../ports/sandbox.js';
import type { Store } from '../ports/store.js';
import type { PreviewState } from '../ports/workspace.js';
import { BuildloopError } from '../protocol/errors.js';
import { Dependencies } from './dependencies.js';
import type { ProjectType } from './project-type.js';
import { ProjectWorkspace } from './project-workspace.js';
import { webProject } from './web.js';

export interface WorkspaceManagerOptions {
  sandbox: SandboxProvider;
  store: Store;
  idleTimeoutMs: number;
  onPreviewChange(projectId: string, state: PreviewState): void;
  onError(error: unknown): void;
}

interface Slot {
  workspace: Promise<ProjectWorkspace>;
  /** How many callers of `use` are not done yet. */
  users: number;
  idleTimer?: NodeJS.Timeout;
  /** The latest caller's, since the one that began the creation may have been aborted. */
  onProgress?(message: string): void;
}

const PROJECT_TYPES: ProjectType[] = [webProject];

export function projectTypeNamed(name: string): ProjectType {
  const type = PROJECT_TYPES.find((candidate) => candidate.name === name);
  if (type) return type;
  const known = PROJECT_TYPES.map((candidate) => candidate.name).join(', ');
  throw new BuildloopError('invalid_input', `There is no project type "${name}". Use one of: ${known}.`);
}

/** Opens each project's sandbox once, and stops it when nobody has used it for a while. */
export class WorkspaceManager {
  private readonly options: WorkspaceManagerOptions;
  private readonly slots = new Map<string, Slot>();
  private readonly stopping = new Map<string, Promise<void>>();
  private readonly closing = sharedController();

  constructor(options: WorkspaceManagerOptions) {
    this.options = options;
  }

  /** However many ask at once, there is one creation. After a failed one, the next caller tries afresh. */
  getOrCreate(projectId: string, onProgress?: (message: string) => void): Promise<ProjectWorkspace> {
    if (this.closing.signal.aborted) return Promise.reject(this.closing.signal.reason);
    const known = this.slots.get(projectId);
    if (known) {
      known.onProgress = onProgress ?? known.onProgress;
      return known.workspace;
    }

    const slot: Slot = {
      workspace: this.open(projectId, (message) => slot.onProgress?.(message)),
      users: 0,
      onProgress,
    };
    this.slots.set(projectId, slot);
    slot.workspace.then(
      () => this.restartIdleTimer(projectId, slot),
      () => this.slots.get(projectId) === slot && this.slots.delete(projectId),
    );
    return slot.workspace;
  }

  /** `getOrCreate`, and the workspace does not go idle until `work` is done with it. */
  async use<T>(
    projectId: string,
    work: (workspace: Promise<ProjectWorkspace>) => Promise<T>,
    onProgress?: (message: string) => void,
  ): Promise<T> {
    const workspace = this.getOrCreate(projectId, onProgress);
    const slot = this.slots.get(projectId);
    if (!slot) return work(workspace);
    slot.users++;
    clearTimeout(slot.idleTimer);
    try {
      return await work(workspace);
    } finally {
      slot.users--;
      if (slot.onProgress === onProgress) slot.onProgress = undefined;
      this.restartIdleTimer(projectId, slot);
    }
  }

  /** Stops a project's processes and keeps its files. */
  stop(projectId: string): Promise<void> {
    const slot = this.slots.get(projectId);
    if (!slot) return Promise.resolve();
    this.slots.delete(projectId);
    clearTimeout(slot.idleTimer);

    const stopped = slot.workspace
      .then(
        async (workspace) => {
          const hadPreview = workspace.preview.state.status !== 'stopped';
          await workspace.stop().catch(this.options.onError);
          if (hadPreview) this.options.onPreviewChange(projectId, { status: 'stopped' });
        },
        // Whoever asked for the workspace has been told why there is none.
        () => {},
      )
      .catch(this.options.onError)
      .finally(() => this.stopping.get(projectId) === stopped && this.stopping.delete(projectId));
    this.stopping.set(projectId, stopped);
    return stopped;
  }

  async close(): Promise<void> {
    this.closing.abort(new BuildloopError('closed', 'The orchestrator is closed.'));
    await Promise.all([...this.stopping.values(), ...[...this.slots.keys()].map((projectId) => this.stop(projectId))]);
    await this.options.sandbox.close();
  }

  private restartIdleTimer(projectId: string, slot: Slot): void {
    clearTimeout(slot.idleTimer);
    const { idleTimeoutMs } = this.options;
    if (slot.users > 0 || this.slots.get(projectId) !== slot || idleTimeoutMs === Number.POSITIVE_INFINITY) return;
    slot.idleTimer = setTimeout(() => void this.stop(projectId), idleTimeoutMs).unref();
  }

  private async open(projectId: string, onProgress: (message: string) => void): Promise<ProjectWorkspace> {
    const { store, sandbox: provider, onPreviewChange } = this.options;
    await this.stopping.get(projectId);
    const project = await twice(() => store.getProject(projectId));
    if (!project) throw new BuildloopError('not_found', `There is no project "${projectId}".`);
    const type = projectTypeNamed(project.type);

    const sandbox = project.sandboxId
      ? await untilAborted(provider.connect(project.sandboxId), this.closing.signal)
      : await this.create(projectId, type, onProgress);
    if (!sandbox) {
      const message = `The sandbox that held the files of project "${projectId}" is gone. Start a new project.`;
      throw new BuildloopError('sandbox_lost', message);
    }
    return new ProjectWorkspace(sandbox, type, (state) => onPreviewChange(projectId, state));
  }

  private async create(projectId: string, type: ProjectType, onProgress: (message: string) => void): Promise<Sandbox> {
    const { store, sandbox: provider } = this.options;
    const { signal } = this.closing;
    const template = await type.template();
    signal.throwIfAborted();
    const creation = provider.create({ projectId, template, onProgress });
    try {
      const sandbox = await untilAborted(creation, signal);
      await new Dependencies(sandbox).markInstalled();
      await twice(() => store.setSandbox(projectId, sandbox.id));
      return sandbox;
    } catch (error) {
      // The store does not know of this sandbox, so nothing else would remove it, even if it comes after the close.
      const discarded = creation.then(
        (sandbox) => sandbox.destroy().catch(this.options.onError),
        () => {},
      );
      await untilAborted(discarded, signal).catch(() => {});
      throw error;
    }
  }
}
