import { builtInChecks } from '../../checks/built-in.js';
import { shellQuote } from '../../text/shell-quote.js';
import { despiteOldPeers, inFolder, isSupported, type Layout, servingFrom } from '../package-manager.js';
import type { StackParts } from '../project-type.js';
import { listRoutes } from './list-routes.js';
import { loadBundle } from './load-bundle.js';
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
const EXPO = `${OFFLINE} node "$(node -p 'require.resolve("expo/bin/cli")')"`;

/** Metro caches in the temporary folder. Here, what it cached for a template is copied to each project. */
const CACHE = 'node_modules/.cache/metro';

// Left to itself, Expo's TypeScript setup rewrites tsconfig.json.
const serve = (program: string): string =>
  `mkdir -p ${CACHE} && TMPDIR="$PWD/${CACHE}" ${OFFLINE} EXPO_NO_TYPESCRIPT_SETUP=1 exec node --eval ${shellQuote(program)}`;

/** For a template's install. It spares each project most of its first bundling, and a failure costs only that. */
export const WARM_CACHE_COMMAND: string = `(${serve(EXPO_WARM_PROGRAM)}) >/dev/null 2>&1; rm -rf .expo ${CACHE}/metro-file-map-*`;

/** Expo writes a version into package.json before the install has found it, and a wrong one would fail every later install. */
function addCommand({ folder, manager }: Layout, { dev }: { dev: boolean }): string {
  const install = `${EXPO} install --${isSupported(manager) ? manager.name : 'npm'}${dev ? ' --dev' : ''} "$@"`;
  const add = `add() (
  manifest=$(cat package.json && echo .) || exit
  trap 'printf %s "\${manifest%.}" > package.json' EXIT
  ${install}${manager.name === 'npm' ? ' -- --no-audit --no-fund --loglevel=error' : ''} && trap - EXIT
)`;
  return inFolder(folder, `${add}\n${despiteOldPeers('add')}`);
}

const CHECKS = builtInChecks(loadBundle, {
  buildTool: 'expo',
  listRoutes,
  singlePage: {
    starter: {
      'src/app/(tabs)/index.tsx': 'Your app starts here',
      'src/app/(tabs)/ideas.tsx': 'Works out who owes what to whom',
    },
  },
});

/** For a project on Expo, previewed and built for the web. */
export function expoStack(layout: Layout): StackParts {
  return {
    devCommand: servingFrom(layout.folder, serve(EXPO_PROGRAM)),
    addCommand: (options) => addCommand(layout, options),
    buildCommand(folder) {
      // Expo exports only to a folder inside the app's.
      const build =
        `${EXPO} export --platform web --max-workers ${METRO_WORKERS} --output-dir ${folder} && ` +
        `node --eval ${shellQuote(EXPO_ASSETS_PROGRAM)} ${folder}`;
      return layout.folder === '.'
        ? build
        : `into=$PWD/${folder} && mkdir -p node_modules && (${inFolder(layout.folder, `${build} && mv ${folder} "$into"`)})`;
    },
    checks: CHECKS,
  };
}
