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

interface KnownTemplate {
  /** For each of its own screens, words that only that file has. */
  starter: Record<string, string>;
  /** The package that makes its production build. */
  buildTool: string;
  /** Gives the routes, if files name them. */
  listRoutes?(context: AppCheckContext): Promise<string[]>;
}

/**
 * The built-in checks, in order. A template that is not known goes without four: its server may render components that no
 * browser loads, and its build may write where its dev server reads.
 */
export function builtInChecks(load: AppLoader, template?: KnownTemplate): readonly AppCheck[] {
  const render = sharedRenderer(template?.listRoutes);
  return Object.freeze([
    modulesCheck(load),
    apiCheck,
    typesCheck,
    ...(template ? [componentsCheck(load), starterCheck(load, template.starter)] : []),
    placeholdersCheck,
    requestsCheck(render),
    pageCheck(render),
    flowsCheck(render),
    privacyCheck(passedFlows),
    controlsCheck(render, clickedByFlows),
    flawsCheck('styles', render),
    flawsCheck('accessibility', render),
    ...(template ? buildChecks(template.buildTool, render) : []),
  ]);
}
