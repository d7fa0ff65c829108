import type { AppCheck, AppCheckContext } from '../ports/app-check.js';
import { apiCheck, privacyCheck, requestsCheck } from './backend-checks.js';
import { buildChecks } from './build-checks.js';
import { componentsCheck } from './components-check.js';
import { clickedByFlows, flowsCheck, passedFlows } from './flows-check.js';
import { controlsCheck, flawsCheck, pageCheck, sharedRenderer } from './page-checks.js';
import { placeholdersCheck } from './placeholders/placeholders-check.js';
import { type AppLoader, modulesCheck } from './served-app.js';
import { starterCheck } from './starter-check.js';
import { typesCheck } from './types-check.js';

/** What is known of a framework. */
interface Known {
  /** The package that makes its production build, if that can run beside the dev server. */
  buildTool?: string;
  /** Gives the routes, if files name them. */
  listRoutes?(context: AppCheckContext): Promise<string[]>;
  /** Set if a browser loads all of its code. `starter` has, for each of a template's screens, words that only that file has. */
  singlePage?: { starter: Record<string, string> };
}

/** The built-in checks, in order. */
export function builtInChecks(load: AppLoader, { buildTool, listRoutes, singlePage }: Known = {}): readonly AppCheck[] {
  const render = sharedRenderer(listRoutes);
  return Object.freeze([
    modulesCheck(load),
    apiCheck,
    typesCheck,
    ...(singlePage ? [componentsCheck(load), starterCheck(load, singlePage.starter)] : []),
    placeholdersCheck,
    requestsCheck(render),
    pageCheck(render),
    flowsCheck(render),
    privacyCheck(passedFlows),
    controlsCheck(render, clickedByFlows),
    flawsCheck('styles', render),
    flawsCheck('accessibility', render),
    ...(buildTool ? buildChecks(buildTool, render).filter(({ name }) => singlePage || name === 'build') : []),
  ]);
}
