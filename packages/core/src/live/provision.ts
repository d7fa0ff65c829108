import { untilAborted } from '../async/abort.js';
import { Blobs } from '../files/blobs.js';
import { givenSource, storedSource } from '../files/source.js';
import { readView } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import { TREE } from '../log/views.js';
import type { CreateSandboxOptions, Sandbox, SandboxProvider, Template } from '../ports/sandbox.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import { profileOf } from '../stacks/profile.js';
import type { ProjectType } from '../stacks/project-type.js';
import type { ProjectTypes } from '../stacks/project-types.js';
import { stackOf } from '../stacks/stack.js';
import { digest } from '../text/digest.js';
import { BackendPackages } from './backend-packages.js';
import { markInstalled } from './dependencies.js';
import { LiveProject, type Owner } from './live-project.js';
import { isUntouched, type Opening, WarmPool } from './warm-pool.js';

export interface ProvisionerOptions {
  sandbox: SandboxProvider;
  projectTypes: ProjectTypes;
  warmPool?: Readonly<Record<string, number>>;
  forgottenAt?: CreateSandboxOptions['forgottenAt'];
  onError(error: unknown): void;
}

type Wanted = Pick<CreateSandboxOptions, 'projectId' | 'forgottenAt'> & { type: ProjectType };

export function emptyTemplate({ image }: ProjectType): Template {
  return { id: `empty-${digest(image ?? '')}`, files: [], installCommand: 'true', image };
}

/** Whether a template's packages are a head start for a project. For one of another kind, they are in the way. */
async function suits(template: Template, log: ProjectLog): Promise<boolean> {
  const own = await profileOf(storedSource((await readView(log, TREE)).tree, new Blobs(log)));
  const theirs = own && !own.manifest.isBlank && (await profileOf(givenSource(template.files)));
  if (!own || !theirs) return true;
  return own.framework === theirs.framework && own.folder === theirs.folder && own.manager.name === theirs.manager.name;
}

/** Finds a project its sandbox: the one that it had, one from the warm pool, or a new one. */
export class Provisioner {
  readonly pool: WarmPool;
  private readonly options: ProvisionerOptions;
  private readonly closing: AbortSignal;
  private readonly packages: BackendPackages;

  constructor(options: ProvisionerOptions, closing: AbortSignal) {
    this.options = options;
    this.closing = closing;
    this.packages = new BackendPackages(options.sandbox, options.onError);
    this.pool = new WarmPool({
      ...options,
      closing,
      create: (projectId, type, ...rest) => this.create({ projectId, type: options.projectTypes.named(type) }, ...rest),
    });
  }

  async open(log: ProjectLog, opening: Opening, connected?: Sandbox): Promise<LiveProject> {
    const { sandbox: provider, projectTypes, onError } = this.options;
    const { projectId, store } = log;
    const { owner } = opening;
    const project = await log.existing();
    const type = projectTypes.named(project.type);
    const connecting =
      connected ?? (project.sandboxId && provider.connect(project.sandboxId, { makeRoom: owner.makeRoom }));
    const found = connecting && (await untilAborted(connecting, this.closing));
    if (found) return new LiveProject({ sandbox: found, type, owner, onError, packages: this.packages });

    const claim = async (sandboxId: string): Promise<void> => {
      await log.retrying(() => store.setSandbox(projectId, sandboxId, { ifWas: project.sandboxId }));
      if ((await log.existing()).sandboxId === sandboxId) return;
      const message = `Another worker gave project "${projectId}" a sandbox first.`;
      throw new BuildloopError('sandbox_lost', message, { retryable: true });
    };
    return this.fromTemplate(log, type, opening, async (template) => {
      const isForPool = this.pool.has(type.name) && isUntouched((await readView(log, TREE)).tree, template);
      const warm = isForPool && (await this.pool.take(type.name, template, owner, claim));
      return warm || this.create({ projectId, type }, template, opening, claim);
    });
  }

  /** A new sandbox that the store never hears of, so whoever asks must destroy it. `type` may have commands of its own. */
  openAside(log: ProjectLog, type: ProjectType, opening: Opening): Promise<LiveProject> {
    return this.fromTemplate(log, type, opening, (template) =>
      this.create({ projectId: log.projectId, type, forgottenAt: 'close' }, template, opening),
    );
  }

  private async fromTemplate(
    log: ProjectLog,
    type: ProjectType,
    opening: Opening,
    from: (template: Template) => Promise<LiveProject>,
  ): Promise<LiveProject> {
    const { projectTypes, onError } = this.options;
    try {
      const template = await projectTypes.templateOf(type.name, opening);
      return await from((await suits(template, log)) ? template : emptyTemplate(type));
    } catch (error) {
      // A template that has gone bad must not lock out the projects that began with it, so they start from nothing.
      const isBad = hasCode(error, 'template_failed', 'install_failed');
      if (!isBad || (await readView(log, TREE)).tree.size === 0) throw error;
      onError(error);
      opening.onProgress('The template cannot be used. Restoring the project without it');
      return from(emptyTemplate(type));
    }
  }

  /** If `claim` fails, or the signal aborts, the sandbox is destroyed. */
  private async create(
    { projectId, type, forgottenAt = this.options.forgottenAt }: Wanted,
    template: Template,
    { signal, owner, onProgress }: Opening,
    claim?: (sandboxId: string) => Promise<void>,
  ): Promise<LiveProject> {
    const { sandbox: provider, onError } = this.options;
    let live: LiveProject | undefined;
    const present = (): Owner => live?.owner ?? owner;
    signal.throwIfAborted();
    const creation = provider.create({
      projectId,
      template,
      forgottenAt,
      onProgress,
      makeRoom: () => present().makeRoom(),
    });
    try {
      const sandbox = await untilAborted(creation, signal);
      await markInstalled(sandbox, stackOf(type, await profileOf(givenSource(template.files))));
      await claim?.(sandbox.id);
      live = new LiveProject({
        sandbox,
        type,
        template,
        owner,
        onError,
        packages: this.packages,
      });
      return live;
    } catch (error) {
      // The store does not know of this sandbox, so nothing else would remove it, even if it comes after the close.
      const discarded = creation.then(
        (sandbox) => sandbox.destroy().catch(onError),
        () => {},
      );
      await untilAborted(discarded, signal).catch(() => {});
      throw error;
    }
  }
}
