import { storedFiles } from '../files/blobs.js';
import type { Tree } from '../log/checkpoints.js';
import type { Template } from '../ports/sandbox.js';
import { BuildloopError } from '../protocol/errors.js';
import type { ProjectTypes } from '../stacks/project-types.js';
import type { LiveProject, Owner } from './live-project.js';

/** What a provider is told in place of a project's id, since the project is not known yet. */
const LABEL = 'warm-pool';
/** A refill would otherwise compete with the first page load of the project that caused it. */
const REFILL_AFTER_MS = 2_000;
const RETRY_AFTER_MS = 60_000;
/** A server that takes longer is no better than a new one. */
const ANSWER_MS = 3_000;
/** How long a waiting sandbox runs on if this process dies. */
const GRANT_MS = 5 * 60_000;

export interface Opening {
  signal: AbortSignal;
  owner: Owner;
  onProgress(message: string): void;
}

interface WarmPoolOptions {
  /** By project type. */
  warmPool?: Readonly<Record<string, number>>;
  projectTypes: ProjectTypes;
  closing: AbortSignal;
  create(label: string, type: string, template: Template, opening: Opening): Promise<LiveProject>;
  onError(error: unknown): void;
}

interface Waiting {
  type: string;
  templateId: string;
  live: LiveProject;
}

/** Keeps new sandboxes whose dev server is up. Each goes to one project, and never comes back. */
export class WarmPool {
  private readonly options: WarmPoolOptions;
  private readonly waiting: Waiting[] = [];
  private readonly destroying = new Set<Promise<unknown>>();
  /** The types that could not be made or had to give way, each until its retry. The others fill meanwhile. */
  private readonly resting = new Map<string, NodeJS.Timeout>();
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
    type: string,
    template: Template,
    owner: Owner,
    claim: (sandboxId: string) => Promise<void>,
  ): Promise<LiveProject | undefined> {
    while (this.has(type)) {
      const at = this.waiting.findIndex((waiting) => waiting.type === type);
      const { live, templateId } = this.waiting.splice(at, 1)[0] as Waiting;
      this.fillAfter(REFILL_AFTER_MS);
      try {
        if (templateId !== template.id || live.preview.status !== 'running') continue;
        const [isLost, isUp] = await Promise.all([live.isLost(), live.answers(this.options.closing, ANSWER_MS)]);
        if (isLost) continue;
        // The rest may be as slow, and each would cost the same wait.
        if (!isUp) return undefined;
        await claim(live.sandboxId);
        live.owner = owner;
        return live;
      } finally {
        if (live.owner !== owner) this.destroy(live);
      }
    }
    return undefined;
  }

  /** Destroys a waiting sandbox, if there is one, and leaves its room to others for a while. */
  async giveUpOne(): Promise<boolean> {
    const waiting = this.waiting.shift();
    if (!waiting) return false;
    this.rest(waiting.type);
    this.destroy(waiting.live);
    await Promise.all(this.destroying);
    return true;
  }

  /** Destroys the sandboxes that no project has taken. Call it once `closing` has aborted. */
  async close(): Promise<void> {
    for (const timer of [this.timer, ...this.resting.values()]) clearTimeout(timer);
    await this.filling;
    for (const { live } of this.waiting.splice(0)) this.destroy(live);
    await Promise.all(this.destroying);
  }

  private typeToFill(): string | undefined {
    const countOf = (type: string): number => this.waiting.filter((waiting) => waiting.type === type).length;
    return Object.entries(this.options.warmPool ?? {})
      .filter(([type, size]) => countOf(type) < size && !this.resting.has(type))
      .sort(([a], [b]) => countOf(a) - countOf(b))[0]?.[0];
  }

  private fillAfter(ms: number): void {
    if (this.filling || this.timer || this.options.closing.aborted) return;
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
        if (this.options.closing.aborted) return;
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
    const { projectTypes, create, closing: signal } = this.options;
    const onLost = (): void => {
      const at = this.waiting.findIndex((waiting) => waiting.live === live);
      if (at < 0) return;
      this.waiting.splice(at, 1);
      this.destroy(live);
      this.fillAfter(0);
    };
    // No preview is stopped for a sandbox that only waits.
    const owner = { idleTimeoutMs: GRANT_MS, onLost, onIdle() {}, onPreviewChange() {}, makeRoom: async () => false };
    const opening = { signal, owner, onProgress() {} };
    const template = await projectTypes.templateOf(type, opening);
    const live = await create(LABEL, type, template, opening);
    live.setInUse(true);
    try {
      const state = await live.ensurePreview({ signal });
      if (state.status !== 'running') {
        const why = state.status === 'failed' ? ` ${state.message}\n${state.logTail}` : '';
        throw new BuildloopError('template_failed', `The warm pool cannot start a dev server of type "${type}".${why}`);
      }
      this.waiting.push({ type, templateId: template.id, live });
    } catch (error) {
      this.destroy(live);
      throw error;
    }
  }

  private destroy(live: LiveProject): void {
    const destroyed: Promise<unknown> = live
      .close('destroy')
      .catch(this.options.onError)
      .finally(() => this.destroying.delete(destroyed));
    this.destroying.add(destroyed);
  }
}

/** Whether a project has no files of its own. A server that is up would hide that those do not start. */
export function isUntouched(tree: Tree, template: Template): boolean {
  const stored = storedFiles(template);
  const isAsInTemplate = stored.every(({ path, file }) => tree.get(path)?.hash === file.hash);
  return tree.size === 0 || (tree.size === stored.length && isAsInTemplate);
}
