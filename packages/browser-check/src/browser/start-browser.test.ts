import { describe, expect, it, onTestFinished } from 'vitest';
import { executablePath, hasChromium, SLOW } from '../../test/fixtures.js';
import { settingsOf } from '../options.js';
import { startBrowser } from './start-browser.js';

describe.runIf(hasChromium)('a launched browser', SLOW, () => {
  it("keeps off the features that Playwright turns off, and loads no page of Chromium's own", async () => {
    const { browser, child } = await startBrowser(settingsOf({ executablePath }));
    onTestFinished(() => browser.close());
    const lists = child?.spawnargs.flatMap((word) => /^--disable-features=(.*)/.exec(word)?.[1] ?? []);
    const [playwrights = [], ours] = lists?.map((list) => list.split(',')) ?? [];
    expect(ours).toEqual(expect.arrayContaining(playwrights));

    await (await browser.newPage()).screenshot();
    const session = await browser.newBrowserCDPSession();
    const { targetInfos } = await session.send('Target.getTargets', { filter: [{}] });
    expect(targetInfos.filter(({ url }) => url.startsWith('chrome://omnibox'))).toEqual([]);
  });
});
