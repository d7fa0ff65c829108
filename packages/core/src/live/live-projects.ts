import { childController, sharedController, untilAborted } from '../async/abort.js';
import { twice } from '../async/twice.js';
import { Blobs } from '../files/blobs.js';
import type { Tree } from '../log/checkpoints.js';
import { noSuchProject } from '../log/project-log.js';
import type { Sandbox, SandboxProvider, Template } from '../ports/sandbox.js';
import type { ProjectRecord, Store } from '../ports/store.js';
import type { PreviewState } from '../ports/workspace.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import type { Recipes } from '../stacks/recipe.js';
import { digest } from '../text/digest.js';
import { IdleClock } from './idle-clock.js';
import { ProjectWorkspace } from './live-project.js';
import { createSandbox } from './provision.js';
import { isUntouched, type Owner, WarmPool } from './warm-pool.js';

interface WorkspaceManagerOptions {
  sandbox: SandboxProvider;
  store: Store;
  projectTypes: Recipes;
  idleTimeoutMs: number;
  warmPool?: Readonly<Record<string, number>>;
  onPreviewChange(projectId: string, state: PreviewState): void;
  /** Called as a sandbox is opened. The function that it gives is called when that is let go. It never rejects. */
  attend(projectId: string): Promise<() => void>;
  /** The project's files, as the store has them. */
  treeOf(projectId: string): Promise<Tree>;
  /** Whether a run is at work on the project, or another process serves its preview. */
  isNeeded(projectId: string): Promise<boolean>;
  /** A last chance to save what has been edited in a sandbox by hand. */
  beforeLeaving(projectId: string, workspace: ProjectWorkspace): Promise<void>;
  onError(error: unknown): void;
}

interface Opening {
  signal: AbortSignal;
  onProgress(message: string): void;
  makeRoom(): Promise<boolean>;
}

interface Slot {
  workspace: Promise<ProjectWorkspace>;
  /** Gives up a creation that is still in progress. */
  opening: AbortController;
  /** Set once it is open. */
  opened?: ProjectWorkspace;
  clock?: IdleClock;
  /** Set while it is open and nobody uses it. */
  idleSince?: number;
  stopAttending?(): void;
  /** The latest caller's, since the one that began the creation may have been aborted. */
  onProgress?(message: string): void;
}

/**
 * Opens each project's sandbox once, and creates one where there is none. Stops it when nobody has used it for a while,
 * or sooner if another needs its room.
 */
export class WorkspaceManager {
  private readonly options: WorkspaceManagerOptions;
  private readonly slots = new Map<string, Slot>();
  private readonly users = new Map<string, number>();
  private readonly stopping = new Map<string, Promise<void>>();
  private readonly closing = sharedController();
  private readonly pool: WarmPool;

  constructor(options: WorkspaceManagerOptions) {
    this.options = options;
    const { warmPool: sizes = {} } = options;
    this.pool = new WarmPool({
      ...options,
      sizes,
      workspaceIn: (...given) => this.workspaceIn(...given),
      makeRoomFor: (projectId) => this.makeRoomFor(projectId),
    });
  }

  /** However many ask at once, there is one creation. After a failed one, the next caller tries afresh. */
  getOrCreate(projectId: string, onProgress?: (message: string) => void): Promise<ProjectWorkspace> {
    if (this.closing.signal.aborted) return Promise.reject(this.closing.signal.reason);
    const known = this.slots.get(projectId);
    if (known) {
      known.onProgress = onProgress ?? known.onProgress;
      return known.workspace;
    }

    const { controller: opening, release } = childController(this.closing.signal);
    const workspace = this.open(projectId, {
      signal: opening.signal,
      onProgress: (message) => slot.onProgress?.(message),
      makeRoom: () => this.makeRoomFor(projectId),
    }).then(async (opened) => {
      slot.stopAttending = await this.options.attend(projectId);
      return opened;
    });
    const slot: Slot = { workspace: workspace.finally(release), opening, onProgress };
    this.slots.set(projectId, slot);
    slot.workspace.then(
      (workspace) => {
        Object.assign(slot, { opened: workspace, clock: this.clockFor(projectId, workspace), onProgress: undefined });
        this.restartClock(projectId);
      },
      () => this.slots.get(projectId) === slot && this.slots.delete(projectId),
    );
    return slot.workspace;
  }

  /** The project's workspace, if this process has it open. */
  ifOpen(projectId: string): ProjectWorkspace | undefined {
    return this.slots.get(projectId)?.opened;
  }

  /** The project does not go idle until `work` is done. */
  async keepAwake<T>(projectId: string, work: () => Promise<T>): Promise<T> {
    const count = (change: number): void => {
      const users = (this.users.get(projectId) ?? 0) + change;
      if (users > 0) this.users.set(projectId, users);
      else this.users.delete(projectId);
      this.restartClock(projectId);
    };
    count(1);
    return work().finally(() => count(-1));
  }

  /** Lets go of a sandbox that is no longer this process's to use. Nothing is saved from it, and nothing is recorded. */
  abandon(projectId: string): Promise<void> {
    return this.release(projectId, (workspace) => workspace.detach());
  }

  /** Gives up the project's sandbox for good, so that the next caller gets a new one. With `only`, any other is kept. */
  async discard(projectId: string, only?: string): Promise<void> {
    const { store, sandbox: provider, onError } = this.options;
    if (only === undefined)
      this.slots.get(projectId)?.opening.abort(new BuildloopError('sandbox_lost', 'The sandbox was given up.'));
    if (only === undefined || this.ifOpen(projectId)?.sandboxId === only) await this.abandon(projectId);
    const sandboxId = only ?? (await this.recordOf(projectId)).sandboxId;
    if (!sandboxId) return;
    await twice(() => store.setSandbox(projectId, null, { ifWas: sandboxId }));
    const makeRoom = (): Promise<boolean> => this.keepAwake(projectId, () => this.makeRoomFor(projectId));
    await provider
      .connect(sandboxId, { makeRoom })
      .then((sandbox) => sandbox?.destroy())
      .catch(onError);
  }

  /** Stops the sandboxes that cannot outlive this process, and leaves the others to the next one. */
  async close(): Promise<void> {
    this.closing.abort(new BuildloopError('closed', 'The orchestrator is closed.'));
    await Promise.all([
      ...this.stopping.values(),
      ...[...this.slots.keys()].map((projectId) => this.leave(projectId, 'closing')),
      this.pool.close(),
    ]);
    await this.options.sandbox.close();
  }

  /** Gives up the sandbox that will be missed least. Resolves with false if there is none, and none is about to stop. */
  private async makeRoomFor(asker: string): Promise<boolean> {
    // Only a project in use displaces another. One that is being stopped does not, or that stop could wait for itself.
    const mayDisplace = (): boolean => this.users.has(asker) && !this.stopping.has(asker);
    if (!mayDisplace()) return false;
    if (await this.pool.giveUpOne()) return true;
    const idle = [...this.slots]
      .flatMap(([projectId, { idleSince }]) => (idleSince === undefined ? [] : [{ projectId, idleSince }]))
      .sort((a, b) => a.idleSince - b.idleSince);
    for (const { projectId, idleSince } of idle) {
      const isAsIdle = (): boolean => this.slots.get(projectId)?.idleSince === idleSince;
      // While the store is asked, it may be used again, or be stopped for another caller.
      if (!isAsIdle() || (await this.isNeeded(projectId)) || !isAsIdle()) continue;
      if (!mayDisplace()) return false;
      await this.leave(projectId, 'displaced');
      return true;
    }
    if (this.stopping.size === 0 || !mayDisplace()) return false;
    await Promise.all(this.stopping.values());
    return true;
  }

  private isNeeded(projectId: string): Promise<boolean> {
    return this.options.isNeeded(projectId).catch((error: unknown) => {
      this.reportUnlessGone(error);
      return true;
    });
  }

  private leave(projectId: string, why: 'idle' | 'displaced' | 'closing'): Promise<void> {
    const { beforeLeaving, onPreviewChange } = this.options;
    return this.release(projectId, async (workspace) => {
      await beforeLeaving(projectId, workspace).catch((error: unknown) => this.reportUnlessGone(error));
      const { status } = workspace.preview.state;
      // Whoever uses a sandbox takes over its server. Without that proof, the sandbox's own deadline decides.
      const stops = why === 'displaced' || (why === 'idle' && status === 'running');
      const goesOn = stops ? await workspace.stop() : (await workspace.detach()).running;
      if (status !== 'stopped' && (why !== 'closing' || !goesOn)) onPreviewChange(projectId, { status: 'stopped' });
    });
  }

  private release(projectId: string, letGo: (workspace: ProjectWorkspace) => Promise<unknown>): Promise<void> {
    const slot = this.slots.get(projectId);
    if (!slot) return this.stopping.get(projectId) ?? Promise.resolve();
    this.slots.delete(projectId);

    const stopped: Promise<void> = slot.workspace
      .then(
        async (workspace) => {
          slot.stopAttending?.();
          await slot.clock?.stop();
          await letGo(workspace);
        },
        // Whoever asked for the workspace has been told why there is none.
        () => {},
      )
      .catch(this.options.onError)
      .finally(() => this.stopping.get(projectId) === stopped && this.stopping.delete(projectId));
    this.stopping.set(projectId, stopped);
    return stopped;
  }

  private clockFor(projectId: string, workspace: ProjectWorkspace): IdleClock {
    return new IdleClock({
      idleTimeoutMs: this.options.idleTimeoutMs,
      keepAlive: (ms) => workspace.keepAlive(ms).catch((error: unknown) => this.reportUnlessGone(error)),
      onIdle: () => void this.leave(projectId, 'idle'),
    });
  }

  private restartClock(projectId: string): void {
    const slot = this.slots.get(projectId);
    if (!slot?.clock) return;
    const inUse = this.users.has(projectId);
    slot.idleSince = inUse ? undefined : performance.now();
    slot.clock.restart({ inUse });
  }

  /** A loss is dealt with by whoever next needs the sandbox. */
  private reportUnlessGone(error: unknown): void {
    if (!hasCode(error, 'sandbox_lost', 'not_found')) this.options.onError(error);
  }

  private async recordOf(projectId: string): Promise<ProjectRecord> {
    const project = await twice(() => this.options.store.getProject(projectId));
    if (!project) throw noSuchProject(projectId);
    return project;
  }

  private async open(projectId: string, opening: Opening): Promise<ProjectWorkspace> {
    const { sandbox: provider, projectTypes, treeOf, onError } = this.options;
    await this.stopping.get(projectId);
    const project = await this.recordOf(projectId);
    const { image } = projectTypes.named(project.type);
    const connecting = project.sandboxId && provider.connect(project.sandboxId, { makeRoom: opening.makeRoom });
    const found = connecting && (await untilAborted(connecting, this.closing.signal));
    if (found) return this.workspaceIn(found, project.type, undefined, { projectId });

    try {
      return await this.create(project, await projectTypes.templateOf(project.type, opening), opening);
    } catch (error) {
      // A template that has gone bad must not lock out the projects that began with it, so they start from nothing.
      if (!hasCode(error, 'template_failed', 'install_failed') || (await treeOf(projectId)).size === 0) throw error;
      onError(error);
      opening.onProgress('The template cannot be used. Restoring the project without it');
      const empty = { id: `empty-${digest(image ?? '')}`, files: [], installCommand: 'true', image };
      return this.create(project, empty, opening);
    }
  }

  private async create(project: ProjectRecord, template: Template, opening: Opening): Promise<ProjectWorkspace> {
    const { id: projectId, type } = project;
    const isForPool = this.pool.has(type) && isUntouched(await this.options.treeOf(projectId), template);
    const warm = isForPool && (await this.pool.take(project, template, (sandbox) => this.claim(project, sandbox)));
    if (warm) return warm;
    return createSandbox(this.options, { projectId, template, ...opening }, async (sandbox) => {
      await this.claim(project, sandbox);
      return this.workspaceIn(sandbox, type, template, { projectId });
    });
  }

  private async claim({ id: projectId, sandboxId: ifWas }: ProjectRecord, sandbox: Sandbox): Promise<void> {
    await twice(() => this.options.store.setSandbox(projectId, sandbox.id, { ifWas }));
    if ((await this.recordOf(projectId)).sandboxId === sandbox.id) return;
    const message = `Another worker gave project "${projectId}" a sandbox first.`;
    throw new BuildloopError('sandbox_lost', message, { retryable: true });
  }

  /** With a template, the sandbox is one that has just been made from it. */
  private workspaceIn(sandbox: Sandbox, type: string, template: Template | undefined, owner: Owner): ProjectWorkspace {
    const { store, projectTypes, onPreviewChange, onError } = this.options;
    return new ProjectWorkspace({
      sandbox,
      origin: template ? 'fresh' : 'found',
      templatePaths: [...(template?.files ?? []), ...(template?.links ?? [])].map(({ path }) => path),
      recipe: projectTypes.named(type),
      blobs: () => new Blobs({ store, projectId: owner.projectId as string }),
      onPreviewChange: (state) => owner.projectId !== undefined && onPreviewChange(owner.projectId, state),
      onError,
    });
  }
}
