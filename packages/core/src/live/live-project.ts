import { isDeepStrictEqual } from 'node:util';
import { sharedController } from '../async/abort.js';
import type { ProjectData } from '../data/project-data.js';
import type { Blobs } from '../files/blobs.js';
import type { Sandbox, Template } from '../ports/sandbox.js';
import type { PreviewState, Workspace } from '../ports/workspace.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import type { Delta, Entry, EntryBody, Phase, SkippedFile } from '../protocol/events.js';
import { Secrets } from '../secrets/secrets.js';
import type { ProjectType } from '../stacks/project-type.js';
import type { Stack } from '../stacks/stack.js';
import { digest } from '../text/digest.js';
import { Backend } from './backend.js';
import type { BackendPackages } from './backend-packages.js';
import { Dependencies } from './dependencies.js';
import { DevServer } from './dev-server.js';
import { FittedStack } from './fitted-stack.js';
import { IdleClock } from './idle-clock.js';
import { type FileLedger, Mirror } from './mirror.js';
import { type Build, buildForProduction, newBuildFolder } from './production-build.js';
import { ProjectFiles } from './project-files.js';
import { ProjectQueue } from './queue.js';
import { runCommand } from './run-command.js';
import { SandboxTree } from './sandbox-tree.js';
import { watchedSandbox } from './watched-sandbox.js';

const MAX_BUILDS = 3;

/** Whom a sandbox is for: a project, or the warm pool until a project takes it. */
export interface Owner {
  /** The warm pool has none, and syncs no files. */
  blobs?: Blobs;
  /** Absent with no `databases` option. */
  data?: ProjectData;
  idleTimeoutMs: number;
  onIdle(): void;
  onLost(): void;
  onPreviewChange(state: PreviewState): void;
  /** Stops another sandbox, for a provider that has no room to start or wake this one. */
  makeRoom(): Promise<boolean>;
}

interface LiveProjectOptions {
  sandbox: Sandbox;
  type: ProjectType;
  /** Given if the sandbox has just been made from it. */
  template?: Template;
  owner: Owner;
  packages: BackendPackages;
  onError(error: unknown): void;
}

interface PreviewRequest {
  signal: AbortSignal;
  emit?(delta: Delta): void;
  /** `retry` tries again an install that has failed. `repair` also reinstalls lost packages, and restarts a hung server. */
  effort?: 'retry' | 'repair';
  /** It may throw, to stop an install. */
  beforeInstall?(): Promise<void>;
}

/**
 * One open project: its sandbox, files, packages, database, dev server and idle clock. All that changes them takes its turn in one
 * queue. A step holds the queue, and what its own calls ask for runs inside that turn.
 */
export class LiveProject {
  /** What tools see. */
  readonly workspace: Workspace;
  readonly backend: Backend;
  /** Aborts when it starts to close. */
  readonly closed: AbortSignal;
  owner: Owner;
  /** How many commands, installs and restarts `workspace` has been asked for. Each can change what no checkpoint holds. */
  commandCount = 0;
  private readonly queue = new ProjectQueue();
  private readonly closing = sharedController();
  private readonly sandbox: Sandbox;
  private readonly tree: SandboxTree;
  private readonly fitted: FittedStack;
  private readonly mirror: Mirror;
  private readonly dependencies: Dependencies;
  private readonly server: DevServer;
  private readonly clock: IdleClock;
  private secrets = new Secrets();
  /** After new secrets or an install. A page that imported a package before it was there stays broken until then. */
  private needsRestart = false;
  /** The configs and the database that the dev server started with. */
  private startConfigs?: string[];

  constructor(options: LiveProjectOptions) {
    const { sandbox: bare, type, template, packages, onError } = options;
    const templatePaths = [...(template?.files ?? []), ...(template?.links ?? [])].map(({ path }) => path);
    const tree = new SandboxTree(bare, () => this.owner.blobs as Blobs, templatePaths);
    const sandbox = watchedSandbox(bare, tree, () => this.secrets);
    const onChange = (state: PreviewState): void => this.owner.onPreviewChange(state);
    const fitted = new FittedStack(type, tree.held);
    const backend = new Backend({
      data: () => this.owner.data,
      tree: tree.held,
      workspace: () => this.workspace,
      onError,
    });
    const server = new DevServer({
      ...{ sandbox, onChange, onError },
      command: () => this.stack.shellSetup + this.stack.devCommand,
      needs: () => backend.forServer,
      mask: (text) => backend.mask(text),
    });
    this.backend = backend;
    this.fitted = fitted;
    this.owner = options.owner;
    this.closed = this.closing.signal;
    this.sandbox = sandbox;
    this.server = server;
    this.tree = tree;
    this.mirror = new Mirror(bare, tree, template ? 'fresh' : 'found');
    this.dependencies = new Dependencies(sandbox, () => this.stack, {
      before: async (signal) =>
        backend.exists && !this.stack.shellSetup && packages.putIn(sandbox, signal, () => this.owner.makeRoom()),
      after: () => {
        this.needsRestart = true;
      },
    });
    this.clock = new IdleClock({
      keepAlive: (ms) =>
        sandbox.keepAlive(ms).catch((error) => (hasCode(error, 'sandbox_lost') ? this.owner.onLost() : onError(error))),
      onIdle: () => this.owner.onIdle(),
    });
    this.workspace = {
      files: new ProjectFiles(sandbox, (path) => tree.held.has(path)),
      run: (command, given) => {
        this.commandCount++;
        return runCommand(sandbox, this.stack.shellSetup + command, { ...given, kind: 'command', env: server.env });
      },
      addPackages: (packages, given) => {
        this.commandCount++;
        return this.queue.runInHold('preview', () => this.dependencies.add(packages, given));
      },
      preview: {
        get state() {
          return server.state;
        },
        get folder() {
          return fitted.current.profile?.folder;
        },
        logs: (lines) => server.logs(lines),
        fetch: (path, given) => sandbox.fetchPreview(path, given),
        restart: () => {
          this.commandCount++;
          this.needsRestart = true;
          return this.ensurePreview({ signal: this.closed, effort: 'retry' });
        },
      },
    };
  }

  get sandboxId(): string {
    return this.sandbox.id;
  }

  /** Its type's commands and checks, fitted to its files as of the last `ensurePreview` or build. */
  get stack(): Stack {
    return this.fitted.current;
  }

  get preview(): PreviewState {
    return this.server.state;
  }

  /** What the last look found changed by a run, and no checkpoint holds yet. */
  get uncommitted(): Mirror['uncommitted'] {
    return this.mirror.uncommitted;
  }

  /** Changes with the files that `counts` picks, as of the last look. */
  digestOf(counts: (path: string) => boolean): string {
    return digest(
      [...this.tree.held]
        .flatMap(([path, { hash }]) => (counts(path) ? path + hash : []))
        .sort()
        .join(),
    );
  }

  /** Asks the sandbox, so that no other fault is taken for its loss. */
  isLost(): Promise<boolean> {
    return this.sandbox.scan({ under: [], skip: [], maxFiles: 1 }).then(
      () => false,
      (error: unknown) => hasCode(error, 'sandbox_lost'),
    );
  }

  withoutAddress(text: string): string {
    return this.server.withoutAddress(text);
  }

  answers(signal: AbortSignal, timeoutMs: number): Promise<boolean> {
    return this.server.answers(signal, timeoutMs);
  }

  /** Starts the idle time afresh, or holds it off. */
  setInUse(inUse: boolean): void {
    this.clock.restart({ inUse, idleTimeoutMs: this.owner.idleTimeoutMs });
  }

  useSecrets(secrets: Secrets): void {
    this.needsRestart ||= this.preview.status === 'running' && !isDeepStrictEqual(secrets.env, this.secrets.env);
    this.secrets = secrets;
  }

  /** Waits for work on this project, but not behind a step, an install, a start or a build. */
  unlessSlow(work: Promise<unknown>): Promise<void> {
    return this.queue.unlessSlow(work);
  }

  /** Outside a run: saves what was edited in the sandbox by hand, and brings in the store's edits and reverts. */
  sync(ledger: FileLedger): Promise<void> {
    return this.queue.run(() => this.mirror.sync(ledger));
  }

  /** After an install or a build: saves what it changed, before that can be confused with what the user does next. */
  async syncAfterCommands(ledger: FileLedger): Promise<void> {
    if (this.tree.commandRan || this.mirror.uncommitted.length > 0) await this.sync(ledger);
  }

  /** During a run: brings in the user's edits, between steps. */
  pull(ledger: FileLedger): Promise<void> {
    return this.queue.run(() => ledger.sync().then(() => this.mirror.pull(ledger)));
  }

  /** Holds the queue until `endStep`, so that the step's own changes can be told from the user's. */
  async beginStep(ledger: FileLedger): Promise<void> {
    if (this.queue.hold()) await this.queue.runInHold('files', () => this.mirror.pull(ledger));
  }

  /** Stores the content of what the step has changed so far, and says what could not be. */
  look(ledger: FileLedger): Promise<SkippedFile[]> {
    return this.queue.runInHold('files', () => this.mirror.look(ledger));
  }

  /** Saves what the app or somebody's hand has changed, before a step could overwrite it or be taken for its author. */
  saveBeforeStep(ledger: FileLedger, targets: string[] | 'any'): Promise<void> {
    return this.queue.runInHold('files', async () => {
      if (targets === 'any') this.tree.suspectAll();
      else if (!(await this.tree.suspectIfChanged(targets))) return;
      await this.mirror.save(ledger);
      await this.mirror.pull(ledger);
    });
  }

  /** Commits the step's changes together with its entries. */
  endStep(ledger: FileLedger, entriesFor?: () => EntryBody[]): Promise<Entry[]> {
    const saving = this.queue.runInHold('files', async () => {
      const entries = await this.mirror.save(ledger, entriesFor);
      await this.mirror.pull(ledger);
      return entries;
    });
    this.queue.release();
    return saving;
  }

  /** Saves what a run has written outside its steps. From here on, a file that differs has been edited by hand. */
  endRun(ledger: FileLedger): Promise<void> {
    const saving = this.queue.runInHold('files', () => this.mirror.settle(ledger));
    this.queue.release();
    return saving;
  }

  /** During a run: keeps the sandbox at one checkpoint for as long as `work` takes. */
  async atCheckpoint<T>(ledger: FileLedger, work: (checkpointId: string) => Promise<T>): Promise<T> {
    this.queue.hold();
    try {
      const checkpointId = await this.queue.runInHold('files', async () => {
        await this.mirror.save(ledger);
        const { checkpointId = '' } = ledger.state.files;
        await this.mirror.pull(ledger);
        return checkpointId;
      });
      return await work(checkpointId);
    } finally {
      // An install may have changed the lock file.
      await this.endStep(ledger).catch(() => {});
    }
  }

  /** Outside a run: the same, for the latest checkpoint. */
  async betweenRuns<T>(ledger: FileLedger, work: (checkpointId: string) => Promise<T>): Promise<T> {
    while (!this.queue.hold()) await this.queue.run(async () => {});
    try {
      const checkpointId = await this.queue.runInHold('files', async () => {
        await this.mirror.sync(ledger);
        return ledger.state.files.checkpointId ?? '';
      });
      return await work(checkpointId);
    } finally {
      this.queue.release();
    }
  }

  /** Installs what `package.json` has gained, applies new migrations, and starts the dev server if it is down or a config has changed. It is cheap when all is well. */
  ensurePreview({ signal, emit, effort, beforeInstall }: PreviewRequest): Promise<PreviewState> {
    const { dependencies, server, queue } = this;
    const announce = (phase: Phase, message: string): void => {
      queue.markSlow();
      emit?.({ type: 'status', phase, message });
    };
    const onStart = async (): Promise<void> => {
      await beforeInstall?.();
      announce('installing', 'Installing dependencies');
    };
    const installing = { signal, onStart };
    const start = (): Promise<PreviewState> => {
      const configs = [
        this.digestOf(this.stack.restartsOn),
        this.stack.devCommand,
        JSON.stringify(this.backend.forServer),
      ];
      const needsRestart =
        this.needsRestart ||
        (server.state.status === 'running' && !isDeepStrictEqual(configs, this.startConfigs ?? configs));
      this.needsRestart = false;
      // A sandbox of the warm pool has no files of its own yet.
      if (this.tree.held.size > 0) this.startConfigs = configs;
      if (needsRestart || server.state.status !== 'running') announce('starting_preview', 'Starting the dev server');
      return needsRestart ? server.restart(signal) : server.start(signal);
    };

    return queue.runInHold('preview', async () => {
      signal.throwIfAborted();
      await this.fitted.refit(this.owner.blobs);
      const failure = await dependencies.ensure({ ...installing, retry: effort !== undefined });
      if (failure) return failure.isRepeat ? server.state : server.fail(failure.message, failure.output);
      await this.backend.ensure({ retry: effort === 'retry' });
      const state = await start();
      if (effort !== 'repair') return state;
      await server.revive(signal);
      return (await dependencies.reinstallLost(installing)) ? start() : server.state;
    });
  }

  /** Builds the latest checkpoint for production. Gives nothing if others keep changing the sandbox meanwhile. */
  build(ledger: FileLedger, signal: AbortSignal, isUndisturbed: () => Promise<boolean>): Promise<Build | undefined> {
    const { queue, mirror, sandbox } = this;
    return queue.run(async () => {
      queue.markSlow();
      // A file that is edited by hand meanwhile calls for another build. One that changes each time is the build's own work.
      for (let attempt = 0, written: string[] = []; attempt < MAX_BUILDS; attempt++) {
        await mirror.sync(ledger);
        const { checkpointId, tree, appFiles } = ledger.state.files;
        const folder = newBuildFolder();
        const files = await this.buildInto(folder, signal).finally(() => sandbox.deleteFiles([folder]).catch(() => {}));
        if (((await mirror.readStamp()) || checkpointId) !== checkpointId || !(await isUndisturbed())) break;
        await mirror.look(ledger, false);
        const changed = mirror.uncommitted
          .map(({ path }) => path)
          .filter((path) => tree.has(path) && !appFiles.has(path));
        if (changed.every((path) => written.includes(path))) return files;
        written = changed;
      }
      return undefined;
    });
  }

  /** Builds what the sandbox holds. It takes no turn in the queue, so nothing else may be using the sandbox. */
  async buildInto(folder: string, signal: AbortSignal): Promise<Build> {
    await this.fitted.refit(this.owner.blobs);
    const { sandbox, dependencies, stack, backend, server } = this;
    return buildForProduction({ sandbox, dependencies, stack, hasServer: backend.exists, folder, signal }).finally(
      () => stack.isDisturbedByBuild && server.state.status === 'running' && server.restart(signal),
    );
  }

  /** Cancels a start in progress, runs `lastWork`, and lets go of the sandbox. Gives whether that is still running. */
  async close(how: 'detach' | 'stop' | 'destroy', lastWork?: () => Promise<unknown>): Promise<boolean> {
    this.closing.abort(new BuildloopError('closed', "The project's sandbox was closed."));
    this.queue.release();
    await this.clock.stop();
    await (how === 'detach' ? this.server.detach() : this.server.stop());
    await lastWork?.();
    return (await this.sandbox[how]())?.running ?? false;
  }
}
