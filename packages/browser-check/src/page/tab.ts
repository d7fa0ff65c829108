import type { PageError } from '@buildloop/core';
import type { CDPSession, Page } from 'playwright-core';
import type { Confinement } from '../browser/confinement.js';
import { BROWSER_ANSWER_MS, type Visit } from '../browser/shared-browser.js';
import { LATE, within } from '../waiting.js';
import { ErrorLog } from './error-log.js';
import { pageError } from './page-errors.js';
import { ANSWERS, type Answer, type Probe } from './probe.js';
import { Traffic } from './traffic.js';
import { Watchdog } from './watchdog.js';

/** `in-page/main.ts`, bundled by the build. */
declare const PROBE_SCRIPT: string;

/** Why work on a page did not end. The tab is of no more use. */
export class Stuck {
  readonly fault: 'frozen' | 'slow';
  readonly errors: PageError[];

  constructor(fault: Stuck['fault'], errors: PageError[] = []) {
    this.fault = fault;
    this.errors = errors;
  }
}

/** A page, and all that is watching it. */
export class Tab {
  readonly page: Page;
  readonly session: CDPSession;
  readonly confinement: Confinement;
  readonly traffic: Traffic;
  readonly errors: ErrorLog;
  /** How many documents it has had. */
  loads = 0;
  /** Whether a new document wipes the errors of the last, as it should when nobody asked for it. */
  forgetsOnLoad = true;
  private readonly watchdog: Watchdog;
  private readonly crashed: Promise<Stuck>;
  private readonly timeoutMs: number;

  private constructor(page: Page, session: CDPSession, { confinement, timeoutMs }: Visit) {
    this.page = page;
    this.session = session;
    this.confinement = confinement;
    this.timeoutMs = timeoutMs;
    this.traffic = new Traffic(page, confinement);
    this.errors = new ErrorLog(session, this.traffic);
    this.watchdog = new Watchdog(session);
    this.crashed = new Promise((resolve) => {
      page.on('crash', () =>
        resolve(new Stuck('frozen', [pageError('The page crashed, as when it runs out of memory.')])),
      );
    });
    session.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.loads++;
      if (this.forgetsOnLoad) this.errors.clear();
    });
    // A tab learns of the request for a shared worker's script, but never of its end.
    session.on('Target.targetCreated', ({ targetInfo }) => this.traffic.ignore(targetInfo.url));
    // Accepting is what lets a flow such as "Delete this?" go on.
    page.on('dialog', (dialog) => dialog.accept(dialog.defaultValue()).catch(() => {}));
    page.on('popup', (popup) => popup.close().catch(() => {}));
  }

  /** It is closed with its context, if not before. */
  static async open(visit: Visit): Promise<Tab> {
    const tab = await within(BROWSER_ANSWER_MS, Tab.create(visit));
    if (tab === LATE) throw new Error('it does not open a tab');
    return tab;
  }

  private static async create(visit: Visit): Promise<Tab> {
    const page = await visit.context.newPage();
    // `attempt` keeps the deadline.
    page.setDefaultTimeout(0);
    const session = await visit.context.newCDPSession(page);
    const tab = new Tab(page, session, visit);
    await Promise.all([
      page.addInitScript(PROBE_SCRIPT),
      session.send('Page.enable'),
      session.send('Runtime.enable'),
      session.send('Runtime.setAsyncCallStackDepth', { maxDepth: 2 }),
      session.send('Log.enable'),
      session.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'shared_worker' }] }),
      visit.confinement.guard(session),
      tab.watchdog.arm(),
    ]);
    return tab;
  }

  /** Runs `work` until the page freezes or crashes, or the deadline passes. None of those needs the page's help. */
  async attempt<T>(work: () => Promise<T>): Promise<T | Stuck> {
    const done = new AbortController();
    try {
      const frozen = this.watchdog.untilFrozen(done.signal).then(() => 'frozen' as const);
      const working = work().then((value) => ({ value }));
      const outcome = await within(this.timeoutMs, Promise.race([this.crashed, frozen, working]));
      if (outcome instanceof Stuck) return outcome;
      if (outcome === LATE) return new Stuck('slow');
      if (outcome !== 'frozen') return outcome.value;
      // With no script to point at, it is the browser that is busy.
      const place = await this.watchdog.locate();
      return new Stuck(place.length > 0 ? 'frozen' : 'slow', place);
    } finally {
      done.abort();
    }
  }

  /** Asks the script in the page. Gives nothing while the tab is between documents. */
  async ask<Name extends keyof Probe>(
    name: Name,
    ...values: Parameters<Probe[Name]>
  ): Promise<Answer<Name> | undefined> {
    const expression = `__buildloop.${name}(...${JSON.stringify(values)})`;
    // Playwright's own `evaluate` costs the page several times as much, and a check asks hundreds of times.
    const reply = await this.session
      .send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true, userGesture: true })
      .catch((error) => {
        if (this.page.isClosed()) throw error;
      });
    return reply && !reply.exceptionDetails ? ANSWERS[name].safeParse(reply.result.value).data : undefined;
  }

  async close(): Promise<void> {
    await within(BROWSER_ANSWER_MS, this.page.close());
  }
}
