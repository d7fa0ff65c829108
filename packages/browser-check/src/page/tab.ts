import type { PageError, PageReport } from '@buildloop/core';
import type { CDPSession, Page } from 'playwright-core';
import { z } from 'zod';
import { BROWSER_ANSWER_MS, type Visit } from '../browser/shared-browser.js';
import { inspect, type View } from '../in-page/inspect.js';
import { instrument } from '../in-page/instrument.js';
import { LATE, within } from '../waiting.js';
import { ErrorLog } from './error-log.js';
import { pageError } from './page-errors.js';
import { Traffic } from './traffic.js';
import { Watchdog } from './watchdog.js';

/** The page can change anything that `inspect` calls. */
const viewSchema: z.ZodType<View> = z.object({
  isParsed: z.boolean(),
  hasContent: z.boolean(),
  looksBusy: z.boolean(),
  isStalled: z.boolean(),
  lacksRoute: z.boolean(),
  hasStoredData: z.boolean(),
  isAnimating: z.boolean(),
  hasIdled: z.boolean(),
  fingerprint: z.number(),
  timerWaitMs: z.number().min(0),
  links: z.array(z.string()),
  overlay: z.string(),
});

/** Why work on a page did not end. The tab is of no more use. */
export class Stuck {
  /** Absent if the page was only slow, and shows something. */
  readonly fault: PageReport['fault'];
  readonly errors: PageError[];

  constructor(fault: PageReport['fault'], errors: PageError[] = []) {
    this.fault = fault;
    this.errors = errors;
  }
}

/** A page, and all that is watching it. */
export class Tab {
  readonly page: Page;
  readonly session: CDPSession;
  readonly traffic: Traffic;
  readonly errors: ErrorLog;
  /** How many documents it has had. */
  loads = 0;
  /** Whether a new document wipes the errors of the last, as it should when nobody asked for it. */
  forgetsOnLoad = true;
  private readonly watchdog: Watchdog;
  private readonly crashed: Promise<Stuck>;
  private readonly timeoutMs: number;
  private lastView?: View;

  private constructor(page: Page, session: CDPSession, { confinement, timeoutMs }: Visit) {
    this.page = page;
    this.session = session;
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
      this.lastView = undefined;
      if (this.forgetsOnLoad) this.errors.clear();
    });
    // A tab learns of the request for a shared worker's script, but never of its end.
    session.on('Target.targetCreated', ({ targetInfo }) => this.traffic.ignore(targetInfo.url));
    // Accepting is what lets a flow such as "Delete this?" go on.
    page.on('dialog', (dialog) => dialog.accept(dialog.defaultValue()).catch(() => {}));
    page.on('popup', (popup) => popup.close().catch(() => {}));
  }

  /** Gives `work` a new tab, which is closed afterwards. */
  static async use<T>(visit: Visit, work: (tab: Tab) => Promise<T>): Promise<T> {
    const tab = await within(BROWSER_ANSWER_MS, Tab.open(visit));
    if (tab === LATE) throw new Error('it does not open a tab');
    const result = await work(tab);
    await within(BROWSER_ANSWER_MS, tab.page.close());
    return result;
  }

  private static async open(visit: Visit): Promise<Tab> {
    const page = await visit.context.newPage();
    // `attempt` keeps the deadline.
    page.setDefaultTimeout(0);
    const session = await visit.context.newCDPSession(page);
    const tab = new Tab(page, session, visit);
    await Promise.all([
      page.addInitScript(instrument),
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
      if (outcome === LATE) return await this.overdue();
      return outcome === 'frozen' ? new Stuck('frozen', await this.watchdog.locate()) : outcome.value;
    } finally {
      done.abort();
    }
  }

  /** What it shows, or nothing while it is between documents. */
  async look(maxTimerMs: number): Promise<View | undefined> {
    const seen = await this.page.evaluate(inspect, maxTimerMs).catch((error) => {
      if (this.page.isClosed()) throw error;
    });
    const { data: view } = viewSchema.safeParse(seen);
    this.lastView = view ?? this.lastView;
    return view;
  }

  private async overdue(): Promise<Stuck> {
    // Chromium holds back all commands to a tab that is waiting for a document.
    const isNavigating = this.traffic.awaitsDocument();
    if (!isNavigating && !(await this.watchdog.answers())) return new Stuck('frozen', await this.watchdog.locate());
    if (!isNavigating && this.lastView?.hasContent) return new Stuck(undefined);
    return new Stuck('unreachable', [pageError(`The page was still loading after ${this.timeoutMs / 1_000} s.`)]);
  }
}
