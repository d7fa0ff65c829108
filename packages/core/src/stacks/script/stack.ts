// Any project with a `dev` or a `start` script, which is run as it is.
import { posix } from 'node:path';
import { builtInChecks } from '../../checks/built-in.js';
import { shellQuote } from '../../text/shell-quote.js';
import { inFolder, type Layout, NPM_AT_ROOT, runScript } from '../package-manager.js';
import { type Profile, runsSeveral } from '../profile.js';
import type { StackParts } from '../project-type.js';
import { loadModules } from '../vite/check/load-modules.js';

/** `server/main.ts`, bundled by the build. */
declare const SCRIPT_PROGRAM: string;

/** A program that is run once, with nothing to watch its files. */
const NEVER_RELOADS = /(?:^|[\s;&|])(?:node|tsx|ts-node|bun)\s(?!.*\b(?:watch|hot)\b)/;
/** Where frameworks put a site, in the order in which one would hold another. */
const OUTPUTS = 'dist build out _site .output/public build/client dist/client dist/public dist/*/browser public';

const CHECKS = builtInChecks(loadModules);
const ASTRO_CHECKS = builtInChecks(loadModules, { buildTool: 'astro' });

export function scriptCommand(layout: Layout, script: NonNullable<Profile['script']>, args: string[] = []): string {
  return inFolder(layout.folder, start(runScript(layout, script.name, args), runsSeveral(script.command) ? ['.'] : []));
}

/** Runs the `dev` script of the app's workspace, and shows the server that the app's own folder starts. */
export function workspaceCommand(layout: Layout): string {
  return inFolder(layout.root, start(runScript(layout, 'dev'), [`./${posix.relative(layout.root, layout.folder)}`]));
}

function start(command: string, amongSeveral: string[]): string {
  return `exec node --eval ${[SCRIPT_PROGRAM, command, ...amongSeveral].map(shellQuote).join(' ')}`;
}

/** Runs the `build` script, and copies the folder in which it has made a front page, or else `dist`. */
export function buildAndCopy(layout: Layout, folder: string): string {
  const copy = `for made in ${OUTPUTS} ''; do [ "$made/index.html" -nt "$began" ] && break; done; rm "$began"; cp -RL "\${made:-dist}/." "$into"`;
  const build = `{ ${runScript(layout, 'build')} || { code=$?; rm "$began"; exit $code; }; }; ${copy}`;
  return `mkdir -p ${folder} && into=$PWD/${folder} && began=$(mktemp) && (${inFolder(layout.folder, build)})`;
}

export function scriptStack(profile: Layout & Pick<Profile, 'script'>): StackParts {
  const { script = { name: 'start', command: '' } } = profile;
  return {
    devCommand: scriptCommand(profile, script),
    buildCommand: (folder) => buildAndCopy(profile, folder),
    checks: CHECKS,
    restartsOnEdits: NEVER_RELOADS.test(script.command),
  };
}

export function astroStack(profile: Profile): StackParts {
  return { ...scriptStack(profile), checks: ASTRO_CHECKS };
}

/** For a type whose projects have no `package.json` to go by. */
export const ANY_SCRIPT: StackParts = scriptStack(NPM_AT_ROOT);
