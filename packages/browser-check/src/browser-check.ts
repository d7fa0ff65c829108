import type { AppAddress, AppBrowser } from '@buildloop/core';
import { SharedBrowser } from './browser/shared-browser.js';
import { replay } from './flows/replay.js';
import { type BrowserCheckOptions, settingsOf } from './options.js';
import { render } from './render/render.js';
import { type AppSession, sessionOf } from './session.js';
import { screenshotTool } from './tools/screenshot.js';
import { useAppTool } from './tools/use-app.js';

/** The browser that `browserCheck()` returns. Pass it as the orchestrator's `browser` option. */
export interface BrowserCheck extends AppBrowser {
  /**
   * Opens a browser session on a running app and calls `work` with the session. Returns the result of `work`. The
   * session counts toward the `concurrency` limit until `work` ends.
   */
  session<T>(app: AppAddress, options: { signal: AbortSignal }, work: (session: AppSession) => Promise<T>): Promise<T>;
}

/**
 * Creates the browser in which the engine checks apps. Pass the result as the orchestrator's `browser` option. The
 * model also gets the `screenshot` and `use_app` tools. Chromium is launched on first use.
 *
 * @throws `invalid_input` if an option is invalid.
 *
 * @example
 * ```ts
 * import { browserCheck } from '@buildloop/browser-check';
 * import { Orchestrator } from '@buildloop/core';
 *
 * const builder = new Orchestrator({ models, sandbox, browser: browserCheck() });
 * ```
 */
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
