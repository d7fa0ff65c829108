import type { AppAddress, AppBrowser } from '@buildloop/core';
import { SharedBrowser } from './browser/shared-browser.js';
import { replay } from './flows/replay.js';
import { type BrowserCheckOptions, settingsOf } from './options.js';
import { render } from './render/render.js';
import { type AppSession, sessionOf } from './session.js';
import { screenshotTool } from './tools/screenshot.js';
import { useAppTool } from './tools/use-app.js';

export interface BrowserCheck extends AppBrowser {
  /** Lets `work` use an app as a person would, over many calls. It takes up one of `concurrency` until `work` ends. */
  session<T>(app: AppAddress, options: { signal: AbortSignal }, work: (session: AppSession) => Promise<T>): Promise<T>;
}

/** Runs apps in Chromium, for the orchestrator's `browser` option. It returns at once, and launches on first use. */
export function browserCheck(options: BrowserCheckOptions = {}): BrowserCheck {
  const settings = settingsOf(options);
  const browser = new SharedBrowser(settings);
  return {
    tools: [screenshotTool(browser), useAppTool(browser)],
    render: (app, { signal, routes = [] }) => browser.visit(app, signal, (visit) => render(visit, routes, settings)),
    replay: (app, steps, options) => replay(browser, app, steps, options),
    session: (app, { signal }, work) => browser.visit(app, signal, (visit) => work(sessionOf(visit))),
    close: () => browser.close(),
  };
}
