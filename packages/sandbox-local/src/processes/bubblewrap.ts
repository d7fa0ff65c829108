import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { BuildloopError } from '@buildloop/core';
import { findProgram, type Isolation, type Joining } from './isolation.js';

const APP = '/app';
const HOME = '/home/app';
const PROGRAMS = '/run/bin';
const NODE_BIN = dirname(process.execPath);
const PATH = [NODE_BIN, `${APP}/node_modules/.bin`, '/usr/local/bin', '/usr/bin', '/bin'].join(':');

const under = (prefix: string, names: string): string[] => names.split(' ').map((name) => join(prefix, name));

// Named one by one, because /usr and /etc also hold secrets: npm's tokens, private keys, an app in /usr/src.
const SYSTEM_FOLDERS = new Set([
  ...under('/', 'bin sbin lib lib32 lib64 nix/store'),
  ...['/usr', '/usr/local'].flatMap((prefix) => under(prefix, 'bin sbin lib lib32 lib64 libexec include share')),
  ...under('/etc', 'alternatives ld.so.cache localtime passwd group hosts resolv.conf nsswitch.conf'),
  ...under('/etc', 'ssl/certs ssl/cert.pem ssl/openssl.cnf ca-certificates pki/tls/certs pki/ca-trust'),
  NODE_BIN,
  ...under(dirname(NODE_BIN), 'lib include'),
]);

// A sandbox's processes share one network, which each joins before bubblewrap starts.
const BASE_ARGS =
  '--unshare-all --share-net --die-with-parent --new-session --cap-drop ALL --proc /proc --dev /dev'.split(' ');
const SYSTEM_MOUNTS = [...SYSTEM_FOLDERS].flatMap((path) => ['--ro-bind-try', path, path]);

// All that runs inside ends with this shell. So it reports the exit code, then stays for as long as anything else does.
const SUPERVISOR = `
exec 2>/dev/null
trap : TERM
bash --norc -c "$1" 2>&1 3>&-
echo $? >&3
while kill -0 -1; do read -r -t 0.05 -u 3 || (($? > 128)) || break; done`;

function bwrapPath(): string {
  const path = findProgram('bwrap');
  if (!path) throw unavailable('bubblewrap is not installed. Install it (on Debian: apt install bubblewrap)');
  return path;
}

function unavailable(problem: string): BuildloopError {
  const choice =
    "or pass isolation: 'none' to localSandbox() to run generated code without isolation, with your user's permissions";
  return new BuildloopError('sandbox_unavailable', `Cannot isolate the project: ${problem}, ${choice}.`);
}

/** Inside a joined user namespace the user is root, so the real one is named. */
function commandFor({ prefix }: Joining, args: string[]): { file: string; args: string[] } {
  const user = ['--unshare-user', '--uid', `${process.getuid?.()}`, '--gid', `${process.getgid?.()}`];
  const [file, ...rest] = [...prefix, bwrapPath(), ...BASE_ARGS, ...(prefix.length > 0 ? user : []), ...args];
  return { file: file as string, args: rest };
}

export async function probeBubblewrap(joining: Joining = { prefix: [] }): Promise<void> {
  if (process.platform !== 'linux') throw unavailable('bubblewrap runs only on Linux. Use another sandbox');
  const script = `command -v npm || { echo "npm is not beside node, in ${PATH}" >&2; exit 1; }`;
  const { file, args } = commandFor(joining, [...SYSTEM_MOUNTS, 'bash', '--norc', '-c', script]);
  await promisify(execFile)(file, args, { env: { PATH } }).catch((error: Error & { stderr?: string }) => {
    const reason = error.stderr?.trim() || error.message;
    throw unavailable(`bubblewrap failed (${reason}). Allow it to create user namespaces`);
  });
}

export const bubblewrap: Isolation = {
  directory: () => APP,
  launch(command, { app, home, tmp }, files, joining) {
    const mounted = Object.entries(files).map(([variable, from]) => ({ variable, from, to: `/run/${variable}` }));
    return {
      ...commandFor(joining, [
        // First, so that it does not hide a Node that is installed under the host's /tmp.
        ...['--bind', tmp, '/tmp'],
        ...SYSTEM_MOUNTS,
        ...(joining.resolvConf ? ['--ro-bind', joining.resolvConf, '/etc/resolv.conf'] : []),
        ...(joining.programs ? ['--ro-bind', joining.programs, PROGRAMS] : []),
        ...mounted.flatMap(({ from, to }) => ['--ro-bind-try', from, to]),
        ...['--bind', home, HOME, '--bind', app, APP, '--chdir', APP],
        ...['/bin/bash', '--norc', '-c', SUPERVISOR, 'bash', command],
      ]),
      env: {
        ...Object.fromEntries(mounted.map(({ variable, to }) => [variable, to])),
        HOME,
        TMPDIR: '/tmp',
        PATH: joining.programs ? `${PROGRAMS}:${PATH}` : PATH,
      },
      supervised: true,
    };
  },
};
