import type { AppBrowser } from '@buildloop/core';
import { SharedBrowser } from './browser/shared-browser.js';
import { replay } from './flows/replay.js';
import { type BrowserCheckOptions, settingsOf } from './options.js';
import { render } from './render/render.js';
import { screenshotTool } from './tools/screenshot.js';
import { useAppTool } from './tools/use-app.js';

/** Runs apps in Chromium, for the orchestrator's `browser` option. It returns at once, and launches on first use. */
export function browserCheck(options: BrowserCheckOptions = {}): AppBrowser {
  const settings = settingsOf(options);
  const browser = new SharedBrowser(settings);
  return {
    tools: [screenshotTool(browser), useAppTool(browser)],
    render: (app, { signal, routes = [] }) => browser.visit(app, signal, (visit) => render(visit, routes, settings)),
    replay: (app, steps, options) => replay(browser, app, steps, options),
    close: () => browser.close(),
  };
}
