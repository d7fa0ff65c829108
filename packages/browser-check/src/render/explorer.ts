import type { PageReport, PressReport } from '@buildloop/core';
import type { Control } from '../page/probe.js';
import { isSound } from './report.js';
import { pathOf, type Routes, shapeOf } from './routes.js';
import type { Press, Visitor } from './visitor.js';

/** So that one busy screen leaves some presses for the others. */
const ROUTE_SHARE = 0.6;
/** One cause often breaks many controls, and each failure costs a load of the page. */
const MAX_FAILURES = 5;
/** How many other controls are pressed, one at a time, to give an idle one something to do. */
const MAX_HELPERS = 3;

/** How often a link to one kind of page is followed, each time with the data that another route has made. */
const MAX_VISITS = 2;

const LEADS_ON = /\b(?:next|continue|proceed)\b/i;
const MAX_STEPS_ON = 6;

interface Task {
  control: Control;
  /** The presses that brought it into view, from the route's first screen. */
  trail: Task[];
  /** Of the page that it is on. */
  url: string;
  wasTried?: true;
  press?: Press;
}

interface ExplorerOptions {
  visitor: Visitor;
  routes: Routes;
  maxControls: number;
  hasTime(): boolean;
  /** A press has led to a kind of page that was not shown before. */
  onNewPage(): Promise<void>;
  /** A page was sound until it was loaded again with what it had stored. */
  onBadReload(report: PageReport): void;
}

/** Presses each of an app's controls once, those that a press brings into view too. One serves a whole check. */
export class Explorer {
  /** Whether the first route has a sign-in, and no press has got past it. */
  isLocked?: boolean;
  private readonly options: ExplorerOptions;
  private readonly visitor: Visitor;
  /** By key, for all routes, so that a header's buttons are pressed on only one. */
  private readonly tasks = new Map<string, Task>();
  private readonly passedOver = new Set<string>();
  private home = '';
  private isFirstRoute = true;
  /** The page that the last press to leave one was on. */
  private cameFrom?: string;
  /** The present route's, with the latest found last. */
  private own: Task[] = [];
  /** Whether the page may have stored what it has not yet had to read back. */
  private owesReload = false;

  constructor(options: ExplorerOptions) {
    this.options = options;
    this.visitor = options.visitor;
  }

  get presses(): PressReport[] {
    return [...this.tasks.values()].flatMap(({ control, trail, url, press }) =>
      press
        ? {
            ...press.report,
            path: pathOf(url),
            label: control.name,
            after: trail.map((task) => task.control.name),
            status: press.outcome,
          }
        : [],
    );
  }

  get notPressed(): number {
    return new Set([...this.tasks.keys(), ...this.passedOver]).size - this.presses.length;
  }

  /** The visitor must have just opened `url`. The first route is loaded again even if no press stores anything. */
  async explore(url: string, { isFirst }: { isFirst: boolean }): Promise<void> {
    const { maxControls } = this.options;
    const most = Math.min(maxControls, this.presses.length + Math.ceil(maxControls * ROUTE_SHARE));
    this.home = url;
    this.cameFrom = undefined;
    this.own = [];
    this.owesReload = this.isFirstRoute = isFirst;
    this.discover([]);
    for (let task = this.next(); task && this.presses.length < most && this.mayGoOn(); task = this.next()) {
      task.wasTried = true;
      if (task.control.clearsUp && task.trail.length === 0) await this.checkReload();
      if (await this.reach(task)) await this.press(task);
      await this.pressOn(task);
    }
    await this.retryIdle();
    await this.checkReload();
  }

  /** A wizard's "Next" is the same control at each of its steps. */
  private async pressOn(task: Task): Promise<void> {
    const leadsOn = (): boolean =>
      LEADS_ON.test(task.control.name) && task.press?.outcome === 'responded' && this.isInReach(task);
    for (let count = 0, seen: number | undefined; count < MAX_STEPS_ON && leadsOn() && this.mayGoOn(); count++) {
      if (seen === this.visitor.sight.view?.fingerprint) return;
      seen = this.visitor.sight.view?.fingerprint;
      await this.press(task);
    }
  }

  private mayGoOn(): boolean {
    const failures = this.presses.filter(({ status }) => status === 'failed');
    // What held up one press is likely to hold up the rest.
    const isStuck = failures.some(({ fault }) => fault === 'frozen' || fault === 'slow');
    return failures.length < MAX_FAILURES && !isStuck && this.options.hasTime();
  }

  /** What is in reach comes first, the latest found before the rest. Links come late, and last is what takes controls away. */
  private next(): Task | undefined {
    const waiting = this.own.filter(({ wasTried }) => !wasTried);
    const cost = (task: Task): number => {
      const { clearsUp, use, href } = task.control;
      const alike = this.own.filter(({ control, wasTried }) => wasTried && control.kind === task.control.kind).length;
      // A form is sent once its other controls have been tried, since that often closes it.
      return (
        (clearsUp ? 1_000 : href ? 500 : 0) +
        (this.isInReach(task) ? 0 : 100) +
        (use === 'submit' ? 20 : alike) -
        task.trail.length * 25
      );
    };
    return waiting.toSorted((a, b) => cost(a) - cost(b))[0];
  }

  /** `hasStored` says that the last press has changed the app's data, which its other pages have not been seen with. */
  private discover(trail: Task[], hasStored = false): void {
    const { routes } = this.options;
    const url = this.visitor.tab.page.url();
    for (const key of this.visitor.sight.survey?.passedOver ?? []) this.passedOver.add(key);
    for (const control of this.visitor.controls) {
      const { href } = control;
      // Otherwise a link is opened by its address, unless it is there only because of a press, as behind a sign-in.
      const isRevealed = href && trail.length > 0 && routes.isNew(href) && !routes.isWaiting(href);
      const showsData = href && hasStored && shapeOf(href) !== shapeOf(url) && this.mayVisit(href);
      if (href && !isRevealed && !showsData) continue;
      const key = showsData ? `${shapeOf(href)} from ${this.home}` : control.key;
      const known = this.tasks.get(key);
      // One that was out of reach on an earlier route gets another chance.
      if (known && (known.press || this.own.includes(known))) continue;
      const task = { control, trail, url };
      this.tasks.set(key, task);
      this.own.push(task);
    }
  }

  private mayVisit(href: string): boolean {
    const visits = [...this.tasks.values()].filter(
      ({ control }) => control.href && shapeOf(control.href) === shapeOf(href),
    );
    return visits.length < MAX_VISITS;
  }

  private isInReach({ control }: Task): boolean {
    return this.visitor.controls.some(({ key }) => key === control.key);
  }

  /** Brings a control into view: by going back, by the presses that first did, or by those from a fresh start. */
  private async reach(task: Task): Promise<boolean> {
    const { visitor } = this;
    if (
      !this.isInReach(task) &&
      visitor.sight.survey &&
      visitor.tab.page.url() !== task.url &&
      task.url === this.cameFrom
    ) {
      this.cameFrom = undefined;
      await visitor.goBack();
    }
    if (await this.retrace(task)) return true;
    if (!visitor.isNew) await this.startAfresh();
    return this.retrace(task);
  }

  private async retrace(task: Task): Promise<boolean> {
    const start = this.isInReach(task) ? -1 : task.trail.findLastIndex((step) => this.isInReach(step));
    for (const step of start < 0 ? [] : task.trail.slice(start)) if (this.isInReach(step)) await this.press(step);
    return this.isInReach(task);
  }

  private async startAfresh(): Promise<void> {
    await this.checkReload();
    this.cameFrom = undefined;
    await this.visitor.open(this.home);
  }

  private async press(task: Task, last = false): Promise<void> {
    const { visitor, options } = this;
    const { clearsUp, kind, signsIn } = task.control;
    // A square that has been taken, or "Added" in place of "Add", has done its work.
    const mayRest = task.control.mayRest || task.trail.at(-1)?.control.kind === kind;
    const [from, stored] = [visitor.tab.page.url(), visitor.sight.view?.stored];
    const given = await visitor.press(task.control, last);
    if (!given) return;
    const hasMoved = visitor.tab.page.url() !== from;
    const press = judged(given, { mayRest, isEmptying: clearsUp && !hasMoved });
    // A failure stands, and so does any answer against a later silence.
    if (task.press?.outcome !== 'failed' && (!task.press || !['no_effect', 'at_rest'].includes(press.outcome)))
      task.press = press;
    if (signsIn && this.isFirstRoute)
      this.isLocked = this.isLocked !== false && this.visitor.controls.some((control) => control.signsIn);
    if (hasMoved) this.cameFrom = from;
    if (!visitor.sight.survey) return;
    const hasStored = !clearsUp && visitor.sight.view?.stored !== stored;
    this.owesReload ||= press.outcome === 'responded' && !clearsUp;
    if (hasMoved && !visitor.sight.view?.lacksRoute && options.routes.markShown(visitor.tab.page.url()))
      await options.onNewPage();
    if (!visitor.sight.view?.lacksRoute) this.discover([...task.trail, task], hasStored);
  }

  /** "Move up" in the first row, "Reset" at zero and a tab that was chosen already all do something at another time. */
  private async retryIdle(): Promise<void> {
    const isIdle = ({ press }: Task): boolean => press?.outcome === 'no_effect' && this.mayGoOn();
    const retry = async (task: Task): Promise<unknown> =>
      isIdle(task) && (await this.reach(task)) && this.press(task, true);
    for (const task of this.own.filter(isIdle)) await retry(task);
    for (const task of this.own.filter(isIdle)) {
      const live = this.own.filter(
        ({ press, control }) => press?.outcome === 'responded' && !control.clearsUp && !control.href,
      );
      const isBeside = ({ control }: Task): number => Number(control.group === task.control.group);
      const helpers = live.filter(({ url }) => url === task.url).toSorted((a, b) => isBeside(b) - isBeside(a));
      for (const helper of helpers.slice(0, MAX_HELPERS)) {
        if (!isIdle(task) || !this.isInReach(helper)) continue;
        await this.press(helper, true);
        await retry(task);
      }
    }
    // An earlier press may have taken away what it acts on.
    if (!this.own.some(isIdle)) return;
    await this.startAfresh();
    for (const task of this.own) await retry(task);
  }

  /** An app that cannot read back what it has stored, such as a date, works only once. */
  private async checkReload(): Promise<void> {
    const { view, survey } = this.visitor.sight;
    const isDue = this.owesReload && survey && view?.stored && this.options.hasTime();
    this.owesReload = false;
    const report = isDue && (await this.visitor.reload());
    if (report && !isSound(report)) this.options.onBadReload({ ...report, afterReload: true });
  }
}

function judged({ outcome, report }: Press, { mayRest, isEmptying }: { mayRest: boolean; isEmptying: boolean }): Press {
  if (outcome === 'no_effect' && mayRest) return { outcome: 'at_rest', report };
  // After "Delete all", an empty screen is what was asked for.
  const isOnlyEmpty = isEmptying && report.errors.length === 0 && (!report.fault || report.fault === 'blank');
  if (!isOnlyEmpty) return { outcome, report };
  return {
    outcome: outcome === 'failed' ? 'responded' : outcome,
    report: { ...report, fault: undefined, doubts: undefined },
  };
}
