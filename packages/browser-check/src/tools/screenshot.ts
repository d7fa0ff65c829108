import { defineTool, type Tool, withImages } from '@buildloop/core';
import { z } from 'zod';
import { urlWithin } from '../browser/confinement.js';
import type { SharedBrowser } from '../browser/shared-browser.js';
import { capture, SCREENSHOT_QUALITY } from '../page/capture.js';
import { FAULTS, load, type Outcome } from '../page/load.js';
import { Stuck, Tab } from '../page/tab.js';
import { pathOf } from '../render/routes.js';
import { appOf, readsProject } from './app-access.js';
import { findings, serverFindings } from './findings.js';

export function screenshotTool(browser: SharedBrowser): Tool {
  return defineTool({
    name: 'screenshot',
    description:
      "See the first screenful of one of the app's pages, as a new visitor does, with any errors that it throws. " +
      'Use it to judge layout and looks. Emoji and some scripts may show as empty boxes here, and still be fine for the user.',
    input: z.object({
      path: z.string().max(2_000).optional().describe('Such as /settings. Default: the first page'),
      size: z.enum(['desktop', 'phone']).optional().describe('Default: what the app is made for'),
    }),
    readOnly: true,
    access: readsProject,
    async execute({ path, size }, context) {
      const access = appOf('screenshot', context);
      const app = await access.ready();
      const url = urlWithin(app, path);
      const device = size ?? app.device;
      const shot = await browser.visit({ ...app, device }, context.signal, async (visit) =>
        shoot(await Tab.open(visit), url),
      );
      const heading = `${shot.path} at ${device} size.${shot.fault ? ` ${FAULTS[shot.fault]}` : ''}`;
      const server = serverFindings((await access.release(app)).errors);
      const allClear = shot.fault || shot.errors.length + server.length > 0 ? [] : ['No errors.'];
      const text = [heading, ...allClear, ...server, ...(await findings(access, shot.errors, shot.blocked))].join(
        '\n\n',
      );
      return shot.image ? withImages(text, [shot.image]) : text;
    },
  });
}

async function shoot(tab: Tab, url: string): Promise<Outcome & { path: string; blocked: string[]; image?: string }> {
  let outcome: Outcome = await tab.attempt(() => load(tab, url));
  let image: string | undefined;
  if (!outcome.fault || outcome.fault === 'blank') {
    const taken = await tab.attempt(() => capture(tab, { quality: SCREENSHOT_QUALITY }));
    if (taken instanceof Stuck) outcome = taken;
    else image = taken;
  }
  return {
    path: pathOf(outcome.view ? tab.page.url() : url),
    fault: outcome.fault,
    errors: [...tab.errors.list(), ...outcome.errors],
    blocked: tab.traffic.blockedOrigins(),
    image,
  };
}
