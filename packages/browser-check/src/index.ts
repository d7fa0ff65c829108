export { browserCheck } from './browser-check.js';
export { findChromium } from './find-chromium.js';
export type { BrowserCheckOptions } from './options.js';
