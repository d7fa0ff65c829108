import { type AppAddress, BuildloopError, type Device } from '@buildloop/core';
import type { BrowserContext, BrowserContextOptions } from 'playwright-core';
import { originsFor, type Settings } from '../options.js';
import { reasonOf } from '../text.js';
import { LATE, untilAborted, within } from '../waiting.js';
import { Confinement } from './confinement.js';
import { Slots } from './slots.js';
import { type RunningBrowser, startBrowser } from './start-browser.js';

/** For what no page can hold up, such as closing a context. A browser that takes longer has hung. */
export const BROWSER_ANSWER_MS = 20_000;

const SCREENS: Record<Device, BrowserContextOptions> = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
};

/** One check's or tool call's use of an app, in a context of its own. */
export interface Visit {
  app: AppAddress;
  context: BrowserContext;
  confinement: Confinement;
  timeoutMs: number;
  /** Whether the app's own server may be asked to change its data. */
  mayWrite: boolean;
  /** The same app for another visitor, who shares no storage or cookie with this one. */
  asAnother(): Promise<Visit>;
}

/** The one browser behind all checks and tool calls. It starts when needed, and stops when not. */
export class SharedBrowser {
  private readonly settings: Settings;
  private readonly slots: Slots;
  private readonly visits = new Map<AbortController, Promise<unknown>>();
  private readonly stopping = new Set<Promise<void>>();
  private running?: Promise<RunningBrowser>;
  private idleTimer?: NodeJS.Timeout;

  constructor(settings: Settings) {
    this.settings = settings;
    this.slots = new Slots(settings.concurrency);
  }

  /** An abort rejects at once, but the slot is held until the context has gone. */
  async visit<T>(app: AppAddress, signal: AbortSignal, work: (visit: Visit) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const ending = new AbortController();
    const abort = (): void => ending.abort(signal.reason);
    signal.addEventListener('abort', abort);
    clearTimeout(this.idleTimer);
    const done = this.slots
      .run(ending.signal, () => this.inContext(app, ending.signal, work))
      .finally(() => {
        signal.removeEventListener('abort', abort);
        this.visits.delete(ending);
        if (this.visits.size === 0) this.rest();
      });
    this.visits.set(ending, done);
    return untilAborted(done, ending.signal);
  }

  /** Ends what is running or waiting. A later visit starts a browser again. */
  async close(): Promise<void> {
    for (const ending of this.visits.keys()) ending.abort(new BuildloopError('closed', 'The browser was closed.'));
    this.stop(this.running);
    await Promise.allSettled([...this.visits.values(), ...this.stopping]);
    clearTimeout(this.idleTimer);
  }

  private async inContext<T>(app: AppAddress, signal: AbortSignal, work: (visit: Visit) => Promise<T>): Promise<T> {
    const confinement = new Confinement(app, await untilAborted(originsFor(this.settings, app.projectId), signal));
    const options = { ...SCREENS[app.device], ...confinement.contextOptions() };
    const { context: first, running } = await this.newContext(options, signal);
    const contexts = [Promise.resolve(first)];
    const visitIn = (context: BrowserContext): Visit => ({
      ...{ app, context, confinement, timeoutMs: this.settings.timeoutMs },
      mayWrite: app.isCopy || this.settings.allowWrites,
      async asAnother() {
        signal.throwIfAborted();
        const another = running.then(({ browser }) => browser.newContext(options));
        contexts.push(another);
        return visitIn(await another);
      },
    });
    try {
      const result = await untilAborted(work(visitIn(first)), signal);
      // A browser that is dying makes any page look broken.
      if ((await within(BROWSER_ANSWER_MS, first.cookies())) === LATE) throw new Error('it does not answer');
      return result;
    } catch (error) {
      throw signal.aborted || error instanceof BuildloopError ? error : failed(error);
    } finally {
      // This ends the contexts' renderers, spinning or not, and no other context shares them.
      const closing = Promise.all(contexts.map(async (context) => (await context).close()));
      if ((await within(BROWSER_ANSWER_MS, closing).catch(() => LATE)) === LATE) this.stop(running);
    }
  }

  private async newContext(
    options: BrowserContextOptions,
    signal: AbortSignal,
  ): Promise<{ context: BrowserContext; running: Promise<RunningBrowser> }> {
    for (let isRetry = false; ; isRetry = true) {
      signal.throwIfAborted();
      this.running ??= startBrowser(this.settings);
      const { running } = this;
      try {
        const context = await within(BROWSER_ANSWER_MS, (await running).browser.newContext(options));
        if (context === LATE) throw new Error('it does not answer');
        return { context, running };
      } catch (error) {
        this.stop(running);
        if (error instanceof BuildloopError) throw error;
        // The first failure is how a browser that has died since its last use is found.
        if (isRetry) throw failed(error);
      }
    }
  }

  private rest(): void {
    const { cdpEndpoint, playwrightEndpoint, idleTimeoutMs } = this.settings;
    // An open connection would keep the host alive, and a new one costs little.
    if (cdpEndpoint || playwrightEndpoint) this.stop(this.running);
    else this.idleTimer = setTimeout(() => this.stop(this.running), idleTimeoutMs).unref();
  }

  private stop(running: Promise<RunningBrowser> | undefined): void {
    if (!running || running !== this.running) return;
    this.running = undefined;
    const stopped: Promise<void> = running
      .then(async ({ browser, child }) => {
        if ((await within(BROWSER_ANSWER_MS, browser.close())) === LATE) child?.kill('SIGKILL');
      })
      .catch(() => {})
      .finally(() => this.stopping.delete(stopped));
    this.stopping.add(stopped);
  }
}

function failed(cause: unknown): BuildloopError {
  const message = `The browser failed (${reasonOf(cause)}). Try again. If the browser has crashed, a new one is started.`;
  return new BuildloopError('browser_unavailable', message, { retryable: true, cause });
}
