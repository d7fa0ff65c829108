import { browserCheck, findChromium } from '@buildloop/browser-check';
import type { AppBrowser } from '@buildloop/core';
import type { Options } from './options.js';
import type { Screen } from './screen.js';

export function chooseBrowser({ browser }: Options, screen: Screen): AppBrowser | undefined {
  const executablePath = browser === 'none' ? undefined : (browser ?? findChromium());
  if (executablePath) return browserCheck({ executablePath });
  if (!browser)
    screen.line('No Chromium or Chrome was found, so the checks cannot run the page. See --browser.', 'yellow');
  return undefined;
}
