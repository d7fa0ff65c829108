import { shellQuote } from '../../text/shell-quote.js';
import type { ProjectCommandLines } from '../project-type.js';
import { METRO_WORKERS, START_EXPO, WARM_EXPO } from './start-expo.js';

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
export const WARM_CACHE_COMMAND: string = `(${serve(WARM_EXPO)}) >/dev/null 2>&1; rm -rf .expo ${CACHE}/metro-file-map-*`;

/** Expo writes a version into package.json before npm has found it, and a wrong one would fail every later install. */
const addFunction = (flags: string): string => `add() {
  manifest=$(cat package.json && echo .) || return
  trap 'printf %s "\${manifest%.}" > package.json' EXIT
  ${EXPO} install --npm${flags} "$@" -- --no-audit --no-fund --loglevel=error && trap - EXIT
}`;

/**
 * Expo exports a package's fonts and images to `assets/node_modules`, and some static hosts skip a folder of that name.
 * So this program moves them to `assets/packages`, and points the code there.
 */
const MOVE_PACKAGE_ASSETS = String.raw`
const fs = require("node:fs");
process.chdir(process.argv[1]);
const renamed = (path) => path.replace(/(?<=\/)node_modules(?=\/|$)/g, "packages");
for (const path of fs.readdirSync(".", { recursive: true })) {
  if (!fs.statSync(path).isFile()) continue;
  if (renamed(path) !== path) fs.cpSync(path, renamed(path)), fs.rmSync(path);
  else if (/\.(js|css|html)$/.test(path))
    fs.writeFileSync(path, fs.readFileSync(path, "latin1").replace(/\/assets\/[\w@./-]+/g, renamed), "latin1");
}`;

/** For a project on Expo, previewed and built for the web. */
export const expoCommands: Omit<ProjectCommandLines, 'installCommand'> = {
  devCommand: serve(START_EXPO),
  addCommand: ({ dev }) => `${addFunction(dev ? ' --dev' : '')}; add`,
  buildCommand: (folder) =>
    `${EXPO} export --platform web --max-workers ${METRO_WORKERS} --output-dir ${folder} && ` +
    `node --eval ${shellQuote(MOVE_PACKAGE_ASSETS)} ${folder}`,
};
