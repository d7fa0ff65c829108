import type { AppCheck } from '../ports/app-check.js';
import { componentsCheck } from './components-check.js';
import { pageCheck } from './page-check.js';
import { placeholdersCheck } from './placeholders/placeholders-check.js';
import { type AppLoader, modulesCheck } from './served-app.js';
import { starterCheck } from './starter-check.js';
import { typesCheck } from './types-check.js';

/**
 * The built-in checks, in order. `starter` holds words that only the template's own screens have. A template that is not
 * known goes without two checks, since its server may render components that no browser loads.
 */
export function builtInChecks(load: AppLoader, starter?: Record<string, string>): readonly AppCheck[] {
  const ofTemplate = starter ? [componentsCheck(load), starterCheck(load, starter)] : [];
  return Object.freeze([modulesCheck(load), typesCheck, ...ofTemplate, placeholdersCheck, pageCheck]);
}
