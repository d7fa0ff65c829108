import { randomUUID } from 'node:crypto';
import type { ProjectLog } from '../log/project-log.js';
import type { BusMessage } from '../ports/bus.js';
import { hasCode } from '../protocol/errors.js';
import type { LiveProject } from './live-project.js';
import { loggedUrl } from './preview-recorder.js';

/** A process that serves a preview answers at once, so after this long there is none. */
const ANSWER_TIMEOUT_MS = 1_500;

/** The address of a running preview or of a site's server. */
export interface PreviewLocation {
  /** The URL at which the app is served. */
  url: string;
  /** Headers that every request must include. Set only if the address is private. */
  headers?: Record<string, string>;
}

interface PreviewLinkOptions {
  logOf(projectId: string): ProjectLog;
  onError(error: unknown): void;
}

/** What `LiveProjects` does for the link. */
interface OpenProjects {
  ifOpen(projectId: string): LiveProject | undefined;
  isInUse(projectId: string): boolean;
  hasRun(projectId: string): boolean;
  /** It counts as use of the sandbox. */
  showChange(projectId: string): Promise<void>;
  abandon(projectId: string): Promise<void>;
}

/** Joins the process that has a project's sandbox open to all the others, over the bus. */
export class PreviewLink {
  private readonly options: PreviewLinkOptions;
  private readonly lives: OpenProjects;
  private readonly id = randomUUID();

  constructor(options: PreviewLinkOptions, lives: OpenProjects) {
    this.options = options;
    this.lives = lives;
  }

  /** Listens for a project whose sandbox is open here. Gives the function that stops it. */
  async subscribe(projectId: string): Promise<() => void> {
    const { logOf, onError } = this.options;
    const log = logOf(projectId);
    const report = (error: unknown): unknown => hasCode(error, 'not_found', 'closed') || onError(error);
    try {
      return await log.bus.subscribe(projectId, (message) => void this.handleMessage(log, message).catch(report));
    } catch (error) {
      onError(error);
      return () => {};
    }
  }

  publish(projectId: string, kind: 'files_changed' | 'preview_started'): void {
    this.options.logOf(projectId).bus.publish(projectId, { kind, from: this.id });
  }

  servedHere(projectId: string): PreviewLocation | undefined {
    const state = this.lives.ifOpen(projectId)?.preview;
    return state?.status === 'running' ? locationOf(state) : undefined;
  }

  /**
   * The logged preview URL, if some process confirms that it is still serving it. The log alone is not enough: after a
   * crash, its port may have gone to another tenant's app.
   */
  async find(
    log: ProjectLog,
    { visit }: { visit: boolean },
  ): Promise<(PreviewLocation & { isHere?: true }) | undefined> {
    const url = await loggedUrl(log);
    const here = this.servedHere(log.projectId);
    if (url === undefined) return undefined;
    if (here?.url === url) return { ...here, isHere: true };

    let answer: (location?: PreviewLocation) => void;
    const answered = new Promise<PreviewLocation | undefined>((resolve) => {
      answer = resolve;
    });
    const unsubscribe = await log.bus.subscribe(log.projectId, (message) => {
      if (message.kind === 'preview_served' && message.url === url) answer(locationOf(message));
    });
    const timer = setTimeout(() => answer(), ANSWER_TIMEOUT_MS);
    log.bus.publish(log.projectId, { kind: 'preview_wanted', url, visit });
    return answered.finally(() => {
      clearTimeout(timer);
      unsubscribe();
    });
  }

  private async handleMessage(log: ProjectLog, message: BusMessage): Promise<void> {
    const { lives } = this;
    const { projectId } = log;
    if ('from' in message && message.from === this.id) return;
    switch (message.kind) {
      case 'preview_wanted': {
        const here = this.servedHere(projectId);
        if (here?.url !== message.url) return;
        log.bus.publish(projectId, { kind: 'preview_served', ...here });
        // That also makes up for a lost `files_changed`.
        if (message.visit) await lives.showChange(projectId);
        return;
      }
      case 'files_changed':
        return lives.showChange(projectId);
      case 'preview_started': {
        // Two may start at once. The log has them in an order, so only one gives way.
        const url = await loggedUrl(log);
        const here = this.servedHere(projectId);
        const givesWay = here ? here.url !== url && !lives.hasRun(projectId) : !lives.isInUse(projectId);
        if (url && givesWay) await lives.abandon(projectId);
        return;
      }
      case 'deleted':
        return lives.abandon(projectId);
    }
  }
}

export function locationOf({ url, headers }: PreviewLocation): PreviewLocation {
  return { url, ...(headers && { headers: { ...headers } }) };
}
