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
    routes.add(outcome.view?.links ?? []);
    let report = reportOf(tab, url, outcome);
    if (outcome.view && !report.fault && report.errors.length === 0 && rendering.pages.length + 1 < maxRoutes) {
      const found = await tab.attempt(() => pressables.follow(tab));
      if (!(found instanceof Stuck)) routes.add(found);
      else if (found.fault === 'frozen') outcome = found;
      // Expo Router changes the address only once the new screen has rendered, so its crash is seen from here alone.
      if (outcome.fault || (!(found instanceof Stuck) && tab.errors.list().length > 0))
        report = reportOf(tab, url, outcome);
    }
    if (isFirst || !outcome.isFile) rendering.pages.push(report);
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

function reportOf(tab: Tab, url: string, { fault, errors }: Outcome): PageReport {
  const blocked = tab.traffic.neededOrigins();
  return {
    path: pathOf(url),
    ...(fault && { fault }),
    errors: [...tab.errors.list(), ...errors],
    ...(blocked.length > 0 && { blocked }),
  };
}
