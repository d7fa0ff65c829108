import type { PageReport, Rendering } from '@buildloop/core';
import type { Visit } from '../browser/shared-browser.js';
import { load, type Outcome } from '../page/load.js';
import { Stuck, Tab } from '../page/tab.js';
import { PressableLinks } from './pressable-links.js';
import { pathOf, Routes } from './routes.js';
import { thumbnailOf } from './thumbnail.js';

/** Opens the app's first page and then those that it leads to, each in a new tab. */
export async function render(visit: Visit, maxRoutes: number): Promise<Rendering> {
  const routes = new Routes(visit.confinement.appOrigin);
  const pressables = new PressableLinks();
  const rendering: Rendering = { pages: [] };

  /** Says whether to go on. */
  async function check(tab: Tab, url: string, isFirst: boolean): Promise<boolean> {
    let outcome: Outcome = await tab.attempt(() => load(tab, url));
    if (isFirst && outcome.view) {
      const thumbnail = await tab.attempt(() => thumbnailOf(tab));
      if (typeof thumbnail === 'string') rendering.thumbnail = thumbnail;
      else if (thumbnail?.fault === 'frozen') outcome = thumbnail;
    }
    routes.markOpened(url);
    routes.markOpened(tab.page.url());
    routes.add(outcome.view?.lacksRoute ? [] : (outcome.view?.links ?? []));
    let report = reportOf(tab, url, outcome);
    if (outcome.view && isSound(report) && rendering.pages.length + 1 < maxRoutes) {
      const found = await tab.attempt(() => pressables.follow(tab));
      if (!(found instanceof Stuck)) routes.add(found);
      else if (found.fault === 'frozen') outcome = found;
      // Expo Router changes the address only once the new screen has rendered, so its crash is seen from here alone.
      if (outcome.fault || (!(found instanceof Stuck) && tab.errors.list().length > 0))
        report = reportOf(tab, url, outcome);
    }
    if (isFirst || !outcome.isFile) rendering.pages.push(report);
    // An app that cannot read back what it has stored, such as a date, works only once.
    if (isFirst && outcome.view?.hasStoredData && isSound(report)) {
      outcome = await tab.attempt(() => load(tab));
      const again = reportOf(tab, url, outcome);
      if (!isSound(again)) rendering.pages.push({ ...again, afterReload: true });
    }
    // What held up one page is likely to hold up the rest, each for a whole deadline.
    return !(outcome instanceof Stuck);
  }

  let next: string | undefined = visit.app.url;
  for (let count = 0; next && count < maxRoutes; count++) {
    const url: string = next;
    next = (await Tab.use(visit, (tab) => check(tab, url, count === 0))) ? routes.next() : undefined;
  }
  return rendering;
}

function isSound({ fault, errors }: PageReport): boolean {
  return !fault && errors.length === 0;
}

function reportOf(tab: Tab, url: string, { fault, errors, view }: Outcome): PageReport {
  const doubts = [
    ...(view?.lacksRoute ? ['matches no route of the router.'] : []),
    ...(view?.isStalled && !tab.traffic.awaits('data')
      ? ['shows only that it is loading, and has nothing to wait for.']
      : []),
  ];
  const blocked = tab.traffic.neededOrigins();
  return {
    path: pathOf(url),
    ...(fault && { fault }),
    errors: [...tab.errors.list(), ...errors],
    ...(doubts.length > 0 && { doubts }),
    ...(blocked.length > 0 && { blocked }),
  };
}
