import { sharedController } from '../async/abort.js';
import { storedLink, versionOf } from '../files/blobs.js';
import type { Tree } from '../log/checkpoints.js';
import type { Sandbox, SandboxProvider, Template } from '../ports/sandbox.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import type { Recipes } from '../stacks/recipe.js';
import { answers } from './answers.js';
import { IdleClock } from './idle-clock.js';
import type { ProjectWorkspace } from './live-project.js';
import { createSandbox } from './provision.js';

/** What a provider is told in place of a project's id, since the project is not known yet. */
const LABEL = 'warm-pool';
/** A refill would otherwise compete with the first page load of the project that caused it. */
const REFILL_AFTER_MS = 2_000;
const RETRY_AFTER_MS = 60_000;
/** A server that takes longer is no better than a new one. */
const ANSWER_MS = 3_000;
/** How long a waiting sandbox runs on if this process dies. */
const GRANT_MS = 5 * 60_000;

/** The project that a workspace is for. That of a waiting one has no id. */
export interface Owner {
  projectId?: string;
}

interface WarmPoolOptions {
  /** By project type. */
  sizes: Readonly<Record<string, number>>;
  sandbox: SandboxProvider;
  projectTypes: Recipes;
  workspaceIn(sandbox: Sandbox, type: string, template: Template, owner: Owner): ProjectWorkspace;
  makeRoomFor(projectId: string): Promise<boolean>;
  onError(error: unknown): void;
}

interface Waiting {
  type: string;
  templateId: string;
  sandbox: Sandbox;
  workspace: ProjectWorkspace;
  owner: Owner;
  clock: IdleClock;
}

/** Keeps new sandboxes whose dev server is up. Each goes to one project, and never comes back. */
export class WarmPool {
  private readonly options: WarmPoolOptions;
  private readonly waiting: Waiting[] = [];
  private readonly destroying = new Set<Promise<void>>();
  /** The types that could not be made or had to give way, each until its retry. The others fill meanwhile. */
  private readonly resting = new Map<string, NodeJS.Timeout>();
  private readonly closing = sharedController();
  private filling?: Promise<void>;
  private timer?: NodeJS.Timeout;

  constructor(options: WarmPoolOptions) {
    this.options = options;
    if (this.typeToFill()) this.fillAfter(0);
  }

  has(type: string): boolean {
    return this.waiting.some((waiting) => waiting.type === type);
  }

  /** A sandbox of this very template, if one is ready. It is destroyed unless `claim` succeeds. */
  async take(
    { id: projectId, type }: { id: string; type: string },
    template: Template,
    claim: (sandbox: Sandbox) => Promise<unknown>,
  ): Promise<ProjectWorkspace | undefined> {
    while (this.has(type)) {
      const at = this.waiting.findIndex((waiting) => waiting.type === type);
      const taken = this.waiting.splice(at, 1)[0] as Waiting;
      const { workspace } = taken;
      this.fillAfter(REFILL_AFTER_MS);
      try {
        await taken.clock.stop();
        if (taken.templateId !== template.id || workspace.preview.state.status !== 'running') continue;
        const probe = answers(taken.sandbox, this.closing.signal, ANSWER_MS);
        const [isLost, isUp] = await Promise.all([workspace.isLost(), probe]);
        if (isLost) continue;
        // The rest may be as slow, and each would cost the same wait.
        if (!isUp) return undefined;
        await claim(taken.sandbox);
        taken.owner.projectId = projectId;
        return workspace;
      } finally {
        if (taken.owner.projectId === undefined) this.destroy(taken);
      }
    }
    return undefined;
  }

  /** Destroys a waiting sandbox, if there is one, and leaves its room to others for a while. */
  async giveUpOne(): Promise<boolean> {
    const waiting = this.waiting.shift();
    if (!waiting) return false;
    this.rest(waiting.type);
    this.destroy(waiting);
    await Promise.all(this.destroying);
    return true;
  }

  /** Destroys the sandboxes that no project has taken. */
  async close(): Promise<void> {
    this.closing.abort(new BuildloopError('closed', 'The orchestrator is closed.'));
    for (const timer of [this.timer, ...this.resting.values()]) clearTimeout(timer);
    await this.filling;
    for (const waiting of this.waiting.splice(0)) this.destroy(waiting);
    await Promise.all(this.destroying);
  }

  private typeToFill(): string | undefined {
    const countOf = (type: string): number => this.waiting.filter((waiting) => waiting.type === type).length;
    return Object.entries(this.options.sizes)
      .filter(([type, size]) => countOf(type) < size && !this.resting.has(type))
      .sort(([a], [b]) => countOf(a) - countOf(b))[0]?.[0];
  }

  private fillAfter(ms: number): void {
    if (this.filling || this.timer || this.closing.signal.aborted) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.filling = this.fill();
    }, ms).unref();
  }

  /** One at a time, so that the pool takes little from the builds in progress. */
  private async fill(): Promise<void> {
    const type = this.typeToFill();
    await (type &&
      this.add(type).catch((error: unknown) => {
        if (this.closing.signal.aborted) return;
        this.rest(type);
        this.options.onError(error);
      }));
    this.filling = undefined;
    if (this.typeToFill()) this.fillAfter(0);
  }

  private rest(type: string): void {
    clearTimeout(this.resting.get(type));
    const retry = (): void => {
      this.resting.delete(type);
      this.fillAfter(0);
    };
    this.resting.set(type, setTimeout(retry, RETRY_AFTER_MS).unref());
  }

  private async add(type: string): Promise<void> {
    const { projectTypes, workspaceIn, makeRoomFor, onError } = this.options;
    const { signal } = this.closing;
    const owner: Owner = {};
    // No preview is stopped for a sandbox that only waits.
    const makeRoom = async (): Promise<boolean> => owner.projectId !== undefined && makeRoomFor(owner.projectId);
    const opening = { signal, onProgress() {}, makeRoom };
    const template = await projectTypes.templateOf(type, opening);
    const sandbox = await createSandbox(this.options, { projectId: LABEL, template, ...opening }, async (made) => made);

    const workspace = workspaceIn(sandbox, type, template, owner);
    const keepAlive = (ms: number): Promise<void> =>
      workspace.keepAlive(ms).catch((error: unknown) => {
        if (!hasCode(error, 'sandbox_lost')) return onError(error);
        const at = this.waiting.indexOf(waiting);
        if (at >= 0) this.destroy(this.waiting.splice(at, 1)[0] as Waiting);
        this.fillAfter(0);
      });
    const clock = new IdleClock({ idleTimeoutMs: GRANT_MS, keepAlive, onIdle() {} });
    const waiting = { type, templateId: template.id, sandbox, workspace, owner, clock };
    clock.restart({ inUse: true });
    try {
      const state = await workspace.startPreview({ signal });
      if (state.status !== 'running') {
        const why = state.status === 'failed' ? ` ${state.message}\n${state.logTail}` : '';
        throw new BuildloopError('template_failed', `The warm pool cannot start a dev server of type "${type}".${why}`);
      }
      this.waiting.push(waiting);
    } catch (error) {
      this.destroy(waiting);
      throw error;
    }
  }

  private destroy({ clock, workspace }: Waiting): void {
    const destroyed: Promise<void> = clock
      .stop()
      .then(() => workspace.destroy())
      .catch(this.options.onError)
      .finally(() => this.destroying.delete(destroyed));
    this.destroying.add(destroyed);
  }
}

/** Whether a project has no files of its own. A server that is up would hide that those do not start. */
export function isUntouched(tree: Tree, { files, links = [] }: Template): boolean {
  const stored = [...files.map(({ path, bytes }) => ({ path, file: versionOf(bytes) })), ...links.map(storedLink)];
  const isAsInTemplate = stored.every(({ path, file }) => tree.get(path)?.hash === file.hash);
  return tree.size === 0 || (tree.size === stored.length && isAsInTemplate);
}
