import type { PageReport, PressedControl } from '@buildloop/core';
import type { Visit } from '../browser/shared-browser.js';
import { HeldWrites } from '../page/held-writes.js';
import { judge, load, type Outcome } from '../page/load.js';
import type { Control } from '../page/probe.js';
import { BRISK, LONG_TIMER_MS, SHORT_TIMER_MS, settle } from '../page/settle.js';
import { Tab } from '../page/tab.js';
import { isSound, reportOf, type Sight, sightOf } from './report.js';

/** Dialogs and menus then open at once. */
const ANIMATION_RATE = 20;

export interface Press {
  report: PageReport;
  outcome: PressedControl['status'];
}

/** A new visitor of one route at a time, who presses what they are told to and changes none of the user's data. */
export class Visitor {
  tab!: Tab;
  /** As the latest load or press left it. */
  sight: Sight = { errors: [] };
  /** Whether nothing has been pressed since the route was opened. */
  isNew = true;
  readonly dataPaths: Set<string> = new Set();
  private readonly visit: Visit;
  private readonly held = new HeldWrites();

  constructor(visit: Visit) {
    this.visit = visit;
  }

  /** The controls that are in reach now. */
  get controls(): Control[] {
    return this.sight.survey?.controls ?? [];
  }

  /** In a new tab, with empty storage. */
  async open(url: string): Promise<PageReport> {
    await this.tab?.close();
    this.tab = await Tab.open(this.visit);
    this.isNew = true;
    const origin = this.visit.confinement.appOrigin;
    await this.tab.session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
    return this.see(url, () => load(this.tab, url));
  }

  async reload(): Promise<PageReport> {
    const { tab } = this;
    return this.see(tab.page.url(), async () => {
      // A user takes a moment to reload, in which a save that the app has put off is made.
      await settle(tab, LONG_TIMER_MS, { ...BRISK, quietMs: 0, patienceMs: 0 });
      tab.forgetsOnLoad = true;
      return load(tab);
    });
  }

  async goBack(): Promise<void> {
    const { tab } = this;
    await this.see(tab.page.url(), async () => {
      await tab.page.evaluate('history.back()').catch(() => {});
      return judge(tab, await settle(tab, 0, BRISK));
    });
  }

  /** Gives nothing if the control is out of reach. `last` takes the last of those that are alike. */
  async press(control: Control, last = false): Promise<Press | undefined> {
    const { tab } = this;
    if (this.isNew) await this.beginPressing();
    this.isNew = false;
    tab.forgetsOnLoad = false;
    const [url, heldBefore] = [tab.page.url(), this.held.count];
    let hasResponded: boolean | undefined;
    const report = await this.see(url, async () => {
      const acted = await this.act(control, last);
      hasResponded = acted?.hasResponded;
      return acted?.outcome ?? this.sight;
    });
    if (this.held.count > heldBefore) {
      // All that the page does next follows from the refusal.
      this.sight = { errors: [] };
      return { outcome: 'held', report: { path: report.path, errors: [] } };
    }
    if (!isSound(report)) return { outcome: 'failed', report };
    return hasResponded === undefined ? undefined : { outcome: hasResponded ? 'responded' : 'no_effect', report };
  }

  private async act(control: Control, last: boolean): Promise<{ outcome: Outcome; hasResponded: boolean } | undefined> {
    const { tab } = this;
    const { page, traffic, loads } = tab;
    const { view } = this.sight;
    const place = await tab.ask('aim', control.key, last);
    if (!place) return undefined;
    // What kept the page busy before the press is not waited for again.
    const pace = view?.looksBusy || !view?.hasIdled || traffic.awaits('data') ? { ...BRISK, patienceMs: 300 } : BRISK;
    const [{ pathname }, { dataRequests }] = [new URL(page.url()), traffic];
    const before = control.use === 'submit' ? await tab.ask('state') : undefined;
    await page.mouse.move(place.x, place.y);
    // A key such as a calculator's "+" shows what it has done only with the next.
    await tab.ask('watch', !/"[^"]*\p{L}/u.test(control.name));
    if (control.use === 'type' || control.use === 'choose') await tab.ask('operate');
    else await page.mouse.click(place.x, place.y);
    if (control.use === 'type') await page.keyboard.press('Enter');

    let outcome = judge(tab, await settle(tab, SHORT_TIMER_MS, pace));
    const isIdle = async (): Promise<boolean> =>
      tab.loads === loads && traffic.dataRequests === dataRequests && (await tab.ask('hasResponded')) === false;
    if (await isIdle()) {
      // Before a control is said to do nothing, it gets all the time that a page would.
      outcome = judge(tab, await settle(tab, LONG_TIMER_MS, { ...pace, quietMs: 200 }));
    }
    const wasIdle = await isIdle();
    await tab.ask('release');
    if (wasIdle) return { outcome, hasResponded: false };
    // A form with no code of its own only loads the page again.
    const after =
      before && tab.loads !== loads && new URL(page.url()).pathname === pathname ? await tab.ask('state') : undefined;
    return { outcome, hasResponded: !after || after.text !== before?.text || after.storage !== before.storage };
  }

  private async see(url: string, work: () => Promise<Outcome>): Promise<PageReport> {
    const { tab } = this;
    tab.errors.clear();
    this.sight = await tab.attempt(async () => sightOf(tab, await work()));
    for (const path of tab.traffic.dataPaths) this.dataPaths.add(path);
    return reportOf(tab, url, this.sight, !this.isNew);
  }

  /** A page may load its data with any method, so writes are held only from the first press on. */
  private async beginPressing(): Promise<void> {
    const { tab, visit } = this;
    await tab.attempt(async () => {
      const session = await this.held.start(tab, (origin) => visit.mayWrite && origin === visit.confinement.appOrigin);
      await session.send('Animation.setPlaybackRate', { playbackRate: ANIMATION_RATE });
    });
  }
}
