import { shellQuote } from '../../text/shell-quote.js';
import type { ProjectCommandLines } from '../project-type.js';
import { METRO_WORKERS } from './server/metro.js';

// The programs in `server/`, bundled by the build.
declare const EXPO_PROGRAM: string;
declare const EXPO_WARM_PROGRAM: string;
declare const EXPO_ASSETS_PROGRAM: string;

/** With these, Expo asks nothing of its servers or the local network, and takes versions from the SDK's own list. */
const OFFLINE = [
  'EXPO_OFFLINE=1',
  'EXPO_NO_TELEMETRY=1',
  'EXPO_UNSTABLE_HEADLESS=1',
  'EXPO_NO_DEPENDENCY_VALIDATION=1',
  'EXPO_NO_NEW_ARCH_COMPAT_CHECK=1',
].join(' ');

// Not through npx, which would download the latest Expo if the project's were missing.
const EXPO = `${OFFLINE} node node_modules/expo/bin/cli`;

/** Metro caches in the temporary folder. Here, what it cached for a template is copied to each project. */
const CACHE = 'node_modules/.cache/metro';

// Left to itself, Expo's TypeScript setup rewrites tsconfig.json.
const serve = (program: string): string =>
  `mkdir -p ${CACHE} && TMPDIR="$PWD/${CACHE}" ${OFFLINE} EXPO_NO_TYPESCRIPT_SETUP=1 exec node --eval ${shellQuote(program)}`;

/** For a template's install. It spares each project most of its first bundling, and a failure costs only that. */
export const WARM_CACHE_COMMAND: string = `(${serve(EXPO_WARM_PROGRAM)}) >/dev/null 2>&1; rm -rf .expo ${CACHE}/metro-file-map-*`;

/** Expo writes a version into package.json before npm has found it, and a wrong one would fail every later install. */
const addFunction = (flags: string): string => `add() {
  manifest=$(cat package.json && echo .) || return
  trap 'printf %s "\${manifest%.}" > package.json' EXIT
  ${EXPO} install --npm${flags} "$@" -- --no-audit --no-fund --loglevel=error && trap - EXIT
}`;

/** For a project on Expo, previewed and built for the web. */
export const expoCommands: Omit<ProjectCommandLines, 'installCommand'> = {
  devCommand: serve(EXPO_PROGRAM),
  addCommand: ({ dev }) => `${addFunction(dev ? ' --dev' : '')}; add`,
  buildCommand: (folder) =>
    `${EXPO} export --platform web --max-workers ${METRO_WORKERS} --output-dir ${folder} && ` +
    `node --eval ${shellQuote(EXPO_ASSETS_PROGRAM)} ${folder}`,
};
