import { componentsCheck } from '../checks/components-check.js';
import { pageCheck } from '../checks/page-check.js';
import { placeholdersCheck } from '../checks/placeholders/placeholders-check.js';
import { type AppLoader, modulesCheck } from '../checks/served-app.js';
import { starterCheck } from '../checks/starter-check.js';
import { typesCheck } from '../checks/types/types-check.js';
import type { AppCheck } from '../ports/app-check.js';
import { loadBundle } from './expo/load-bundle.js';
import { loadModules } from './vite/check/load-modules.js';

/** For any web project. Its server may render components that no browser loads, and its starter page is not known. */
export const GENERAL_CHECKS: readonly AppCheck[] = Object.freeze([
  modulesCheck(loadModules),
  typesCheck,
  placeholdersCheck,
  pageCheck,
]);

export const WEB_CHECKS: readonly AppCheck[] = templateChecks(loadModules, {
  'src/App.tsx': 'Your app will appear here',
});

export const MOBILE_CHECKS: readonly AppCheck[] = templateChecks(loadBundle, {
  'src/app/(tabs)/index.tsx': 'Your app starts here',
  'src/app/(tabs)/ideas.tsx': 'Works out who owes what to whom',
});

function templateChecks(load: AppLoader, starter: Record<string, string>): readonly AppCheck[] {
  return Object.freeze([
    modulesCheck(load),
    typesCheck,
    componentsCheck(load),
    starterCheck(load, starter),
    placeholdersCheck,
    pageCheck,
  ]);
}
