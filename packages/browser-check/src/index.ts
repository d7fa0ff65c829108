export { type BrowserCheck, browserCheck } from './browser-check.js';
export { findChromium } from './find-chromium.js';
export { stepsSchema } from './flows/step.js';
export type { BrowserCheckOptions } from './options.js';
export type { AppSession, SessionView } from './session.js';
