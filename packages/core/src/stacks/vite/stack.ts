import { builtInChecks } from '../../checks/built-in.js';
import { shellQuote } from '../../text/shell-quote.js';
import { majorOf } from '../manifest.js';
import { inFolder, type Layout, NPM_AT_ROOT, runScript, servingFrom } from '../package-manager.js';
import type { Profile } from '../profile.js';
import type { StackParts } from '../project-type.js';
import { buildAndCopy, scriptStack } from '../script/stack.js';
import { loadModules } from './check/load-modules.js';

// The programs in `server/`, bundled by the build.
declare const VITE_PROGRAM: string;
declare const VITE_WARM_PROGRAM: string;

const VITE_COMMAND = `exec node --input-type=module --eval ${shellQuote(VITE_PROGRAM)}`;
/** For a template's install. It spares each project the bundling of its dependencies, and a failure costs only that. */
export const WARM_CACHE_COMMAND: string = `node --input-type=module --eval ${shellQuote(VITE_WARM_PROGRAM)} >/dev/null 2>&1 || rm -rf node_modules/.vite`;
/** A script that the engine's own start does all the work of. */
const PLAIN_VITE = /^vite( dev| serve)?( --(host|open|port|strictPort)([ =][\w.]+)?)*$/;
const ENDS_IN_VITE_BUILD = /(?:^|&&)\s*vite build[^&|;]*$/;

const buildInto = (layout: Layout, folder: string): string =>
  layout.folder === '.'
    ? runScript(layout, 'build', ['--outDir', folder])
    : `into=$PWD/${folder} && (${inFolder(layout.folder, runScript(layout, 'build', ['--outDir', '"$into"']))})`;

/** A single-page app at the project's root, as the template is. */
export const VITE_APP: StackParts = {
  devCommand: VITE_COMMAND,
  buildCommand: (folder) => buildInto(NPM_AT_ROOT, folder),
  checks: builtInChecks(loadModules, {
    buildTool: 'vite',
    singlePage: { starter: { 'src/App.tsx': 'Your app will appear here' } },
  }),
};

const isPlain = ({ script }: Profile): boolean => !script || PLAIN_VITE.test(script.command.trim());

export function viteStack(profile: Profile): StackParts {
  const { folder, manifest, has } = profile;
  const asScript = scriptStack(profile);
  const command = servingFrom(folder, VITE_COMMAND);
  const devCommand = isPlain(profile) ? command : asScript.devCommand;
  // With no page of its own, a framework such as SvelteKit renders it, and has its own idea of a build.
  if (!has('index.html')) return { ...asScript, devCommand, restartsOnEdits: false };
  const build = ENDS_IN_VITE_BUILD.test(manifest.scripts.build ?? 'vite build') ? buildInto : buildAndCopy;
  return { ...VITE_APP, devCommand, buildCommand: (into) => build(profile, into) };
}

/** The server layer is written for React 19, and is served by the engine's own start of Vite. */
export function canTakeBackend(profile: Profile | undefined): boolean {
  // A manifest that names no framework and no script leaves the type's own start in place.
  if (profile?.framework === 'other') return !profile.script;
  if (profile?.framework !== 'vite' || profile.folder !== '.') return false;
  return isPlain(profile) && profile.has('index.html') && (majorOf(profile.manifest, 'react') ?? 0) >= 19;
}
