import { childController, sharedController } from '../async/abort.js';
import type { AppDatabases } from '../data/app-databases.js';
import { Blobs } from '../files/blobs.js';
import { openLedger, readView } from '../log/ledger.js';
import { busy, type ProjectLog } from '../log/project-log.js';
import { FILES_AND_RUN } from '../log/views.js';
import { BuildloopError, hasCode, isBlockCode } from '../protocol/errors.js';
import { type SecretSource, secretsOf } from '../secrets/project-secrets.js';
import type { LiveProject, Owner } from './live-project.js';
import type { FileLedger } from './mirror.js';
import { PreviewLink } from './preview-link.js';
import { loggedUrl, PreviewRecorder } from './preview-recorder.js';
import { type OpenRequest, ProjectHandle } from './project-handle.js';
import { Provisioner, type ProvisionerOptions } from './provision.js';

interface LiveProjectsOptions extends ProvisionerOptions {
  idleTimeoutMs: number;
  secrets?: SecretSource;
  databases?: AppDatabases;
  logOf(projectId: string): ProjectLog;
  /** Throws unless the gates allow the install that an edit calls for. */
  admitInstall(projectId: string): Promise<void>;
  /** Stops a published site's idle server, to make room. Resolves with whether there was one. */
  stopIdleSite(): Promise<boolean>;
}

interface Slot {
  opened: Promise<LiveProject>;
  /** Gives up a creation that is still in progress. */
  opening: AbortController;
  /** Set once it is open. */
  live?: LiveProject;
  /** Set while it is open and nobody uses it. */
  idleSince?: number;
  /** The latest change of the files to be on its way to the sandbox. One that has not begun also stands for later ones. */
  change?: { shown: Promise<unknown>; hasBegun: boolean };
  unsubscribe?(): void;
  /** The latest caller's, since the one that began the creation may have been aborted. */
  onProgress?(message: string): void;
}

/** The projects that this process has open, one `LiveProject` for each. It closes one that is idle, or whose room is needed. */
export class LiveProjects {
  readonly recorder: PreviewRecorder;
  readonly link: PreviewLink;
  readonly provisioner: Provisioner;
  private readonly options: LiveProjectsOptions;
  private readonly closing = sharedController();
  private readonly slots = new Map<string, Slot>();
  private readonly users = new Map<string, number>();
  private readonly runs = new Map<string, FileLedger>();
  private readonly stopping = new Map<string, Promise<void>>();

  constructor(options: LiveProjectsOptions) {
    this.options = options;
    this.provisioner = new Provisioner(options, this.closing.signal);
    this.link = new PreviewLink(options, this);
    this.recorder = new PreviewRecorder(options.logOf, (projectId) => this.link.publish(projectId, 'preview_started'));
  }

  ifOpen(projectId: string): LiveProject | undefined {
    return this.slots.get(projectId)?.live;
  }

  isInUse(projectId: string): boolean {
    return this.users.has(projectId);
  }

  hasRun(projectId: string): boolean {
    return this.runs.has(projectId);
  }

  /** Gives the project to a run until `work` is done. The user's edits then come through the run's ledger. */
  duringRun<T>(projectId: string, ledger: FileLedger, work: () => Promise<T>): Promise<T> {
    this.runs.set(projectId, ledger);
    return this.keepAwake(projectId, work).finally(
      () => this.runs.get(projectId) === ledger && this.runs.delete(projectId),
    );
  }

  /** Does a command's `work` on a sandbox that holds the files: again on another, if that is lost. Throws `busy` during a run. */
  async use<T>(
    projectId: string,
    signal: AbortSignal,
    work: (live: LiveProject, ledger: FileLedger) => Promise<T>,
  ): Promise<T> {
    const log = this.options.logOf(projectId);
    const ledger = await ledgerBetweenRuns(log);
    const secrets = await secretsOf(this.options.secrets, projectId);
    let result: T | undefined;
    const prepare = async (live: LiveProject): Promise<void> => {
      await ledger.sync();
      result = await work(live, ledger);
    };
    const handle = new ProjectHandle(this, { log, ledger, secrets, signal, prepare, beforeReplacing: ledger.sync });
    await this.keepAwake(projectId, async () => {
      await handle.open();
      await handle.live.unlessSlow(handle.live.syncAfterCommands(ledger).catch((error) => this.report(error)));
    });
    return result as T;
  }

  /** Before the stored files are changed: saves what was edited in the sandbox, which came first. It makes and wakes none. */
  async saveSandboxEdits(projectId: string): Promise<void> {
    const log = this.options.logOf(projectId);
    const reopen = async (): Promise<unknown> => {
      const { sandboxId, activeRunId } = await log.existing();
      if (!sandboxId || activeRunId || (await this.link.find(log, { visit: false }))) return undefined;
      const sandbox = await this.options.sandbox.connect(sandboxId, { onlyIfAwake: true });
      return sandbox && this.getOrCreate(projectId, { sandbox });
    };
    // If that fails, the next sync still keeps such an edit in the history.
    if (!this.slots.has(projectId)) await reopen().catch((error) => this.report(error));
    await this.showChange(projectId);
  }

  /** Shows a change of the stored files in the preview, whichever process serves it. */
  publishChange(projectId: string): Promise<void> {
    this.link.publish(projectId, 'files_changed');
    return this.showChange(projectId);
  }

  /** Brings this process's sandbox and the store in line, if it has one open. It never rejects, and waits for no slow work. */
  async showChange(projectId: string): Promise<void> {
    const slot = this.slots.get(projectId);
    if (!slot?.live) return;
    const { live, change: earlier } = slot;
    if (earlier?.hasBegun === false) return live.unlessSlow(earlier.shown);

    const signal = live.closed;
    const beforeInstall = (): Promise<void> => this.options.admitInstall(projectId);
    const show = async (): Promise<unknown> => {
      await earlier?.shown;
      change.hasBegun = true;
      const run = this.runs.get(projectId);
      if (run) return live.pull(run);
      return this.use(
        projectId,
        signal,
        async () => live.preview.status === 'stopped' || live.ensurePreview({ signal, beforeInstall }),
      );
    };
    const change = { shown: show().catch((error) => signal.aborted || this.report(error)), hasBegun: false };
    slot.change = change;
    await live.unlessSlow(change.shown);
  }

  /** However many ask at once, there is one creation. After a failed one, the next caller tries afresh. */
  getOrCreate(projectId: string, { onProgress, sandbox }: OpenRequest = {}): Promise<LiveProject> {
    if (this.closing.signal.aborted) return Promise.reject(this.closing.signal.reason);
    const known = this.slots.get(projectId);
    if (known) {
      known.onProgress = onProgress ?? known.onProgress;
      return known.opened;
    }

    const { controller: opening, release } = childController(this.closing.signal);
    const open = async (): Promise<LiveProject> => {
      await this.stopping.get(projectId);
      const live = await this.provisioner.open(
        this.options.logOf(projectId),
        {
          signal: opening.signal,
          owner: this.ownerFor(projectId),
          onProgress: (message) => slot.onProgress?.(message),
        },
        sandbox,
      );
      this.recorder.forget(projectId);
      Object.assign(slot, { unsubscribe: await this.link.subscribe(projectId), live, onProgress: undefined });
      this.restartClock(projectId);
      return live;
    };
    const slot: Slot = { opened: open().finally(release), opening, onProgress };
    this.slots.set(projectId, slot);
    slot.opened.catch(() => this.slots.get(projectId) === slot && this.slots.delete(projectId));
    return slot.opened;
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

  /** Lets go of a sandbox that is not this process's to use any more. Nothing is saved from it, and nothing is recorded. */
  abandon(projectId: string): Promise<void> {
    return this.release(projectId, (live) => live.close('detach'));
  }

  /** Gives up the project's sandbox for good, so that the next caller gets a new one. With `only`, any other is kept. */
  async discard(projectId: string, only?: string): Promise<void> {
    const { logOf, sandbox: provider, onError } = this.options;
    const log = logOf(projectId);
    if (only === undefined)
      this.slots
        .get(projectId)
        ?.opening.abort(new BuildloopError('sandbox_lost', "The project's sandbox was discarded."));
    if (only === undefined || this.ifOpen(projectId)?.sandboxId === only) await this.abandon(projectId);
    const sandboxId = only ?? (await log.existing()).sandboxId;
    if (!sandboxId) return;
    await log.retrying(() => log.store.setSandbox(projectId, null, { ifWas: sandboxId }));
    await provider
      .connect(sandboxId, { makeRoom: () => this.makeRoom(projectId) })
      .then((sandbox) => sandbox?.destroy())
      .catch(onError);
  }

  /** For a sandbox that is not the project's own: gives up another project's, if there is one to spare. */
  makeRoom(projectId: string): Promise<boolean> {
    return this.keepAwake(projectId, () => this.makeRoomFor(projectId));
  }

  /** Stops the sandboxes that cannot outlive this process, and leaves the others to the next one. */
  async close(): Promise<void> {
    this.closing.abort(new BuildloopError('closed', 'The orchestrator is closed.'));
    await Promise.all([
      ...this.stopping.values(),
      ...[...this.slots.keys()].map((projectId) => this.leave(projectId, 'closing')),
      this.provisioner.pool.close(),
    ]);
    await this.options.sandbox.close().finally(() => this.recorder.drained());
  }

  private ownerFor(projectId: string): Owner {
    const { logOf, databases, idleTimeoutMs, onError } = this.options;
    return {
      blobs: new Blobs(logOf(projectId)),
      data: databases?.of(logOf(projectId)),
      idleTimeoutMs,
      onIdle: () => void this.leave(projectId, 'idle'),
      // Whoever next needs the sandbox replaces it.
      onLost() {},
      onPreviewChange: (state) => void this.recorder.record(projectId, state).catch(onError),
      makeRoom: () => this.makeRoomFor(projectId),
    };
  }

  /** Gives up the sandbox that will be missed least. Resolves with false if there is none, and none is about to stop. */
  private async makeRoomFor(asker: string): Promise<boolean> {
    // Only a project in use displaces another. One that is being stopped does not, or that stop could wait for itself.
    const mayDisplace = (): boolean => this.users.has(asker) && !this.stopping.has(asker);
    if (!mayDisplace()) return false;
    if (await this.provisioner.pool.giveUpOne()) return true;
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
    if (!mayDisplace()) return false;
    if (this.stopping.size === 0) return this.options.stopIdleSite();
    await Promise.all(this.stopping.values());
    return true;
  }

  /** Whether a run is at work on the project, or another process serves its preview. In doubt, it is. */
  private async isNeeded(projectId: string): Promise<boolean> {
    const log = this.options.logOf(projectId);
    try {
      const [{ run }, url] = await Promise.all([readView(log, FILES_AND_RUN), loggedUrl(log)]);
      return run === 'working' || (url !== undefined && url !== this.link.servedHere(projectId)?.url);
    } catch (error) {
      this.report(error);
      return true;
    }
  }

  private leave(projectId: string, why: 'idle' | 'displaced' | 'closing'): Promise<void> {
    return this.release(projectId, async (live) => {
      const { status } = live.preview;
      // Whoever uses a sandbox takes over its server. Without that proof, the sandbox's own deadline decides.
      const stops = why === 'displaced' || (why === 'idle' && status === 'running');
      const saveHandEdits = (): Promise<void> =>
        ledgerBetweenRuns(this.options.logOf(projectId))
          .then((ledger) => live.sync(ledger))
          .catch((error: unknown) => this.report(error));
      const goesOn = await live.close(stops ? 'stop' : 'detach', saveHandEdits);
      if (status !== 'stopped' && (why !== 'closing' || !goesOn)) live.owner.onPreviewChange({ status: 'stopped' });
    });
  }

  private release(projectId: string, letGo: (live: LiveProject) => Promise<unknown>): Promise<void> {
    const slot = this.slots.get(projectId);
    if (!slot) return this.stopping.get(projectId) ?? Promise.resolve();
    this.slots.delete(projectId);

    const stopped: Promise<void> = slot.opened
      .then(
        async (live) => {
          slot.unsubscribe?.();
          await letGo(live);
        },
        // Whoever asked for the sandbox has been told why there is none.
        () => {},
      )
      .catch(this.options.onError)
      .finally(() => this.stopping.get(projectId) === stopped && this.stopping.delete(projectId));
    this.stopping.set(projectId, stopped);
    return stopped;
  }

  private restartClock(projectId: string): void {
    const slot = this.slots.get(projectId);
    if (!slot?.live) return;
    const inUse = this.users.has(projectId);
    slot.idleSince = inUse ? undefined : performance.now();
    slot.live.setInUse(inUse);
  }

  /** A run, or whoever next needs the sandbox, deals with what is left out here. */
  private report(error: unknown): void {
    const isDenial = error instanceof BuildloopError && isBlockCode(error.code);
    if (!isDenial && !hasCode(error, 'busy', 'sandbox_lost', 'not_found')) this.options.onError(error);
  }
}

/** A ledger that throws `busy` whenever it finds a run at work, since the sandbox is then the run's. */
async function ledgerBetweenRuns(log: ProjectLog): Promise<FileLedger> {
  const ledger = await openLedger(log, FILES_AND_RUN);
  const assertNoRun = (): void => {
    if (ledger.state.run === 'working') throw busy(log.projectId);
  };
  assertNoRun();
  return { ...ledger, sync: () => ledger.sync().then(assertNoRun) };
}
