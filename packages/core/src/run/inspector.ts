import type { AppBrowser } from '../checks/app-browser.js';
import { type Inspection, inspect } from '../checks/inspect.js';
import { serverProblems } from '../checks/served-app.js';
import type { Blobs } from '../files/blobs.js';
import { isSameFile } from '../log/checkpoints.js';
import type { AppAddress, Device } from '../ports/app-browser.js';
import type { AppCheck } from '../ports/app-check.js';
import type { RunWorkspace } from './run-workspace.js';

/** In mid-build the model is kept waiting for what is only a hint. */
const TIMEOUT_MS = { whole: 300_000, midBuild: 20_000 };

export interface InspectorOptions {
  workspace: RunWorkspace;
  blobs: Blobs;
  device: Device;
  browser?: AppBrowser;
  onError(error: unknown): void;
}

/** Runs checks on the app that one run is building. */
export class Inspector {
  private readonly options: InspectorOptions;

  constructor(options: InspectorOptions) {
    this.options = options;
  }

  /** Where the app is now. Throws if its server is down. */
  get address(): AppAddress {
    const { workspace, device } = this.options;
    const { state } = workspace.preview;
    if (state.status !== 'running') throw new Error('The dev server is not running.');
    return { url: state.url, headers: state.headers, device };
  }

  /** Mends the environment, makes sure that the server is up, and then runs `checks` on all that has changed since they last passed. */
  async whole(checks: readonly AppCheck[], signal: AbortSignal): Promise<Inspection> {
    const { current, ledger, journal } = this.options.workspace;
    const down = serverProblems(await current.mendPreview({ signal, emit: journal.emit }));
    signal.throwIfAborted();
    if (down.length > 0) return { findings: down.map((problem) => ({ ...problem, check: 'server' })), unfinished: [] };
    await current.mirror.look(ledger);
    const { unchecked, tree } = ledger.state.files;
    const committed = [...unchecked].flatMap(([path, before]) => (isSameFile(before, tree.get(path)) ? [] : path));
    const changed = new Set([...committed, ...current.mirror.uncommitted]);
    return this.inspect(checks, [...changed], false, signal);
  }

  /** Runs `checks` on what a step has changed. What goes wrong with them is left for the whole inspection to find. */
  midBuild(checks: readonly AppCheck[], changed: string[], signal: AbortSignal): Promise<Inspection> {
    return this.inspect(checks, changed, true, signal);
  }

  private inspect(
    checks: readonly AppCheck[],
    changed: string[],
    isMidBuild: boolean,
    signal: AbortSignal,
  ): Promise<Inspection> {
    const { workspace, blobs, browser, onError } = this.options;
    const { files, history } = workspace.ledger.state;
    const said = history.flatMap(({ role, content }) =>
      role === 'user' ? content.flatMap((part) => (part.type === 'text' && !part.briefing ? part.text : [])) : [],
    );
    return inspect(checks, {
      ...{ workspace, isMidBuild, signal },
      changedFiles: changed.sort(),
      prompts: said,
      lastWarnings: [...files.warnings],
      async before(path) {
        const file = files.unchecked.has(path) ? files.unchecked.get(path) : files.tree.get(path);
        return file && blobs.read(path, file);
      },
      render: async () => browser?.render(this.address, { signal }),
      timeoutMs: isMidBuild ? TIMEOUT_MS.midBuild : TIMEOUT_MS.whole,
      onError: isMidBuild ? () => {} : onError,
    });
  }
}
