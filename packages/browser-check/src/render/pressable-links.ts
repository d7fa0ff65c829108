import { pressLink } from '../in-page/press-link.js';
import { settle } from '../page/settle.js';
import type { Tab } from '../page/tab.js';

/** Each costs about as much as half a page. */
const MAX_PRESSES = 6;

/** Finds where links with no address lead, such as a `Pressable` that calls `router.push`. One serves a whole check. */
export class PressableLinks {
  private readonly pressed: string[] = [];

  /** Gives the URLs. It stops at a press that throws and goes nowhere, and leaves that error in the tab's log. */
  async follow(tab: Tab): Promise<string[]> {
    const { page } = tab;
    const home = page.url();
    const urls: string[] = [];
    while (this.pressed.length < MAX_PRESSES && page.url() === home && tab.errors.list().length === 0) {
      const name = await page.evaluate(pressLink, this.pressed).catch(() => undefined);
      if (typeof name !== 'string') break;
      this.pressed.push(name);
      await settle(tab, 0);
      if (page.url() === home) continue;
      urls.push(page.url());
      await page.goBack({ waitUntil: 'commit' }).catch(() => {});
      if (page.url() === home) await settle(tab, 0);
      // That route is judged when it is opened by itself.
      tab.errors.clear();
    }
    return urls;
  }
}
