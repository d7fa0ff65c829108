// Runs in each page before the page's own scripts. The build bundles it.
import type { Probe } from '../page/probe.js';
import { hasResponded, release, state, watch } from './activity.js';
import { aim, operate, reachableControls } from './controls.js';
import { canBeSeen, findCover } from './elements.js';
import { brokenImages, classes, isHollow, overflow } from './looks.js';
import { routes } from './react-tree.js';
import { view } from './view.js';

const probe: Probe = {
  ...{ view, state, routes, classes, overflow, aim, watch, operate, hasResponded, release },
  survey: () => ({ ...reachableControls(), brokenImages: brokenImages(), isHollow: isHollow() }),
};
Object.defineProperty(window, '__buildloop', { value: { ...probe, canBeSeen, findCover } });

// A dev server's error screens are no part of the app, and would cover it. Vite's may show an error that has since been
// fixed, and Expo's a mere warning or a blocked request.
const sheet = new CSSStyleSheet();
sheet.replaceSync(
  'vite-error-overlay, nextjs-portal, astro-dev-toolbar, body > :is(#error-overlay, #error-toast):empty { display: none !important }',
);
document.adoptedStyleSheets.push(sheet);
