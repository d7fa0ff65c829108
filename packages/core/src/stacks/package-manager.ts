// Finds a project's package manager, and gives its commands. A sandbox needs only npm, which fetches any other.
import { posix } from 'node:path';
import { resolveCommand } from 'package-manager-detector/commands';
import { LOCKS } from 'package-manager-detector/constants';
import type { Source } from '../files/source.js';
import { shellQuote } from '../text/shell-quote.js';
import type { Manifest } from './manifest.js';

// Without a prefix, npm that finds no package.json goes up the folders, and installs in the first project that it meets.
export const NPM_FLAGS = '--prefix . --no-audit --no-fund --loglevel=error';

/** If there are several lock files, npm's is a stray beside the first two. Beside Bun's, as Lovable exports them, it is the one in use. */
const BEST_FIRST = ['pnpm', 'yarn', 'npm', 'bun'];
/** By a lock file's format, the last pnpm that writes it and runs on Node 20. */
const PNPM_FOR_LOCK: Record<string, string> = { 5: '7', 6: '8' };
const DECLARED = /^([a-z]+)@(\d+\.\d+\.\d+(?:-[\w.]+)?)(?:\+|$)/;

export interface PackageManager {
  /** `npm`, `pnpm`, `yarn` or `bun`. Any other, such as `deno`, is not supported. */
  name: string;
  version?: string;
}

export function isSupported({ name }: PackageManager): boolean {
  return BEST_FIRST.includes(name);
}

export async function packageManagerOf(source: Source, root: string, manifest: Manifest): Promise<PackageManager> {
  const [, declared, version] = DECLARED.exec(manifest.packageManager ?? '') ?? [];
  if (declared) return { name: declared, version };
  const found = Object.entries(LOCKS).flatMap(([file, name]): string[] =>
    source.paths.has(posix.join(root, file)) ? [name] : [],
  );
  const name = BEST_FIRST.find((each) => found.includes(each)) ?? found[0] ?? 'npm';
  const start = async (file: string): Promise<string> =>
    new TextDecoder().decode((await source.read(posix.join(root, file)))?.subarray(0, 500));
  if (name === 'pnpm')
    return {
      name,
      version: PNPM_FOR_LOCK[/lockfileVersion: '?(\d+)/.exec(await start('pnpm-lock.yaml'))?.[1] ?? ''] ?? '10',
    };
  if (name !== 'yarn') return { name };
  return {
    name,
    version:
      source.paths.has(posix.join(root, '.yarnrc.yml')) || (await start('yarn.lock')).includes('__metadata')
        ? '4'
        : '1',
  };
}

const isBerry = ({ name, version = '1' }: PackageManager): boolean => name === 'yarn' && !/^[01]\b/.test(version);
const usesNpm = (manager: PackageManager): boolean => manager.name === 'npm' || !isSupported(manager);

/** Goes before a command, to put the package manager on its path. The first use in a sandbox installs it. */
export function shellSetup(manager: PackageManager): string {
  if (usesNpm(manager)) return '';
  const spec = `${isBerry(manager) ? '@yarnpkg/cli-dist' : manager.name}@${manager.version ?? '1'}`;
  const install = `mkdir -p "$tools.$$" && npm install --prefix "$tools.$$" --no-audit --no-fund --loglevel=error ${spec} >/dev/null`;
  return [
    `tools="\${HOME:-/tmp}/.buildloop-tools/${spec.replace(/\W/g, '-')}"`,
    `[ -d "$tools" ] || { ${install} && { [ -d "$tools" ] || mv "$tools.$$" "$tools"; }; } || exit`,
    'export PATH="$tools/node_modules/.bin:$PATH"',
    // The checks and the dev servers find packages in node_modules, and Yarn reads none of npm's settings.
    ...(isBerry(manager)
      ? [
          'export YARN_NODE_LINKER=node-modules YARN_ENABLE_IMMUTABLE_INSTALLS=false YARN_ENABLE_TELEMETRY=0 YARN_NPM_REGISTRY_SERVER="$(cd "$tools" && npm config get registry)"',
        ]
      : []),
    '',
  ].join('\n');
}

/** npm refuses a whole install over one package's outdated peer range, which the other managers only warn of. */
export function despiteOldPeers(command: string): string {
  return `attempt() { ${command} "$@"; }
persist() {
  local log code
  log=$(mktemp) || return
  attempt "$@" >"$log" 2>&1; code=$?
  if [ $code != 0 ] && grep -q ERESOLVE "$log"; then
    grep -m 2 -E ' (Found: |peer )' "$log" | sed 's/^npm [A-Za-z!]* //'
    echo "These peer ranges conflict, so npm is run with --legacy-peer-deps."
    npm_config_legacy_peer_deps=true attempt "$@" >"$log" 2>&1; code=$?
  fi
  cat "$log"; rm -f "$log"; return $code
}; persist`;
}

export function inFolder(folder: string, command: string): string {
  return folder === '.' ? command : `cd ${shellQuote(`./${folder}`)} || exit\n${command}`;
}

function lineOf(manager: PackageManager, verb: 'install' | 'add' | 'run', args: string[]): string {
  const agent = isBerry(manager) ? 'yarn@berry' : (manager.name as 'pnpm');
  const { command, args: words } = resolveCommand(agent, verb, args, { ignoreWorkspaceRootCheck: true }) ?? {
    command: 'false',
    args: [],
  };
  return [command, ...words].join(' ');
}

/** What the commands depend on. */
export interface Layout {
  /** The app's, from the project's root. It is `.` for most. */
  folder: string;
  /** Where packages are installed: the app's folder, or that of its workspace. */
  root: string;
  manager: PackageManager;
}

export const NPM_AT_ROOT: Layout = { folder: '.', root: '.', manager: { name: 'npm' } };

export function installCommand({ root, manager }: Layout): string {
  if (usesNpm(manager)) return inFolder(root, despiteOldPeers(`npm install ${NPM_FLAGS}`));
  // With CI set, pnpm would refuse a lock file that package.json has moved on from.
  return inFolder(root, lineOf(manager, 'install', manager.name === 'pnpm' ? ['--no-frozen-lockfile'] : []));
}

/** The packages follow it as arguments. */
export function addCommand({ folder, root, manager }: Layout, { dev }: { dev: boolean }): string {
  if (!usesNpm(manager)) return inFolder(folder, lineOf(manager, 'add', dev ? ['-D'] : []));
  const member = folder === root ? '' : ` --workspace=${shellQuote(`./${posix.relative(root, folder)}`)}`;
  return inFolder(root, despiteOldPeers(`npm install ${NPM_FLAGS}${member}${dev ? ' --save-dev' : ''} --`));
}

/** For the app's own folder. `args` must be safe in a command. */
export function runScript({ manager }: Layout, script: string, args: string[] = []): string {
  if (!usesNpm(manager)) return lineOf(manager, 'run', [script, ...args]);
  return [`npm run ${script} --prefix .`, ...(args.length > 0 ? ['--', ...args] : [])].join(' ');
}

/** Starts a dev server in the app's folder, and tells it the project's root: it serves a workspace's other packages, and names files from there. */
export function servingFrom(folder: string, command: string): string {
  return folder === '.' ? command : `export BUILDLOOP_ROOT=$PWD\n${inFolder(folder, command)}`;
}
