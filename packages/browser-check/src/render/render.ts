import type { Flaw, PageReport, Rendering } from '@buildloop/core';
import type { Visit } from '../browser/shared-browser.js';
import type { Settings } from '../options.js';
import { Stuck } from '../page/tab.js';
import { Explorer } from './explorer.js';
import { flawsIn } from './flaws.js';
import { isSound, reportOf } from './report.js';
import { pathOf, Routes } from './routes.js';
import { thumbnailOf } from './thumbnail.js';
import { Visitor } from './visitor.js';

/** Looking for flaws costs about as much as loading the page, and later pages mostly repeat the first ones'. */
const MAX_AUDITS = 8;

/** Opens the app's first page and then its other routes, each as a new visitor, and presses their controls. */
export async function render(
  visit: Visit,
  listed: string[],
  { maxRoutes, maxControls, budgetMs }: Settings,
): Promise<Rendering> {
  const deadline = performance.now() + budgetMs;
  const routes = new Routes(visit.confinement.appOrigin);
  const visitor = new Visitor(visit);
  const pages: PageReport[] = [];
  const flaws: Flaw[] = [];
  let thumbnail: string | undefined;
  let audits = 0;
  let isCutShort = false;

  function hasTime(): boolean {
    isCutShort ||= performance.now() > deadline;
    return !isCutShort;
  }

  /** Takes the picture, the routes and the flaws of the page that is showing. */
  async function study(isFirst = false): Promise<void> {
    const { tab, sight } = visitor;
    const stuck = await tab.attempt(async () => {
      if (isFirst && sight.view) thumbnail = await thumbnailOf(tab);
      routes.addListed((sight.view && (await tab.ask('routes'))) ?? [], tab.page.url());
      if (!sight.survey || sight.view?.lacksRoute || audits++ >= MAX_AUDITS) return;
      const path = pathOf(tab.page.url());
      for (const flaw of await flawsIn(tab, visit.app.device)) flaws.push({ ...flaw, path });
    });
    if (stuck instanceof Stuck) visitor.sight = stuck;
  }

  const explorer = new Explorer({
    visitor,
    routes,
    maxControls,
    hasTime,
    onNewPage: study,
    onBadReload: (report) => pages.push(report),
  });
  let next = routes.take(visit.app.url);
  for (let count = 0; next && count < maxRoutes && (count === 0 || hasTime()); count++, next = routes.take()) {
    const { url, isLinked } = next;
    const loaded = await visitor.open(url);
    const { view, isFile } = visitor.sight;
    if (isFile && count > 0) continue;
    if (view && !view.lacksRoute) routes.markShown(visitor.tab.page.url());
    routes.addLinks(view?.lacksRoute ? [] : (view?.links ?? []));
    if (count === 0) routes.addListed(listed, url);
    await study(count === 0);
    // It may have thrown or frozen since it loaded.
    const report = { ...loaded, ...reportOf(visitor.tab, url, visitor.sight) };
    pages.push({ ...report, ...(!isLinked && { unlinked: true }) });
    if (visitor.sight.survey && isSound(report) && !view?.lacksRoute)
      await explorer.explore(url, { isFirst: count === 0 });
    // What held up one page is likely to hold up the rest, each for a whole deadline.
    if (visitor.sight instanceof Stuck) break;
  }
  const { presses, notPressed, isLocked } = explorer;
  return {
    pages,
    thumbnail,
    presses,
    notPressed,
    routes: routes.summary(),
    flaws,
    dataPaths: [...visitor.dataPaths],
    isLocked,
    isCutShort,
  };
}
