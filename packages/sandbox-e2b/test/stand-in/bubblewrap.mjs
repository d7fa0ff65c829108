import { spawn } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const HOME = '/home/user';
/** Where this folder is seen from inside. */
export const PROGRAMS = '/opt/stand-in';
const NODE_BIN = dirname(process.execPath);
const PATH = `${NODE_BIN}:/usr/local/bin:/usr/bin:/bin`;

const under = (prefix, names) => names.split(' ').map((name) => join(prefix, name));
/** Whatever image a template names, its programs are the host's. */
const SYSTEM = new Set([
  ...under('/', 'bin sbin lib lib64'),
  ...['/usr', '/usr/local'].flatMap((prefix) => under(prefix, 'bin sbin lib lib64 libexec share')),
  ...under('/etc', 'alternatives ld.so.cache hosts resolv.conf nsswitch.conf ssl/certs'),
  ...under(dirname(NODE_BIN), 'bin lib'),
]);

const ETC = {
  passwd: `user:x:1000:1000::${HOME}:/bin/bash\n`,
  // A profile may print, and need not end its line.
  profile: `export PATH='${PATH}'\necho 'Welcome to the stand-in.'\nprintf 'No mail.'\n`,
};

/** Makes the folders that stand for one machine's disk. */
export async function makeDisk(folder) {
  for (const name of ['home', 'tmp', 'run']) await mkdir(join(folder, name), { recursive: true });
  for (const [name, text] of Object.entries(ETC)) await writeFile(join(folder, name), text);
}

/** Runs a program on that disk. It has no network but its own loopback, unless it is given the host's `network` settings. */
export function runOnDisk(folder, command, { env, network } = {}) {
  const certificates = Object.keys(network?.files ?? {}).map((name) => [name, `/run/${name}`]);
  const args = [
    ...'--unshare-all --unshare-user --uid 1000 --gid 1000 --cap-drop ALL --die-with-parent --new-session'.split(' '),
    ...(network ? ['--share-net'] : []),
    ...['--proc', '/proc', '--dev', '/dev', '--bind', join(folder, 'tmp'), '/tmp'],
    ...['--bind', join(folder, 'home'), HOME, '--bind', join(folder, 'run'), '/run/envd'],
    ...[...SYSTEM].flatMap((path) => ['--ro-bind-try', path, path]),
    ...Object.keys(ETC).flatMap((name) => ['--ro-bind', join(folder, name), `/etc/${name}`]),
    ...certificates.flatMap(([name, path]) => ['--ro-bind-try', network.files[name], path]),
    ...['--ro-bind', fileURLToPath(new URL('.', import.meta.url)), PROGRAMS, '--chdir', HOME],
  ];
  return spawn('bwrap', [...args, ...command], {
    env: { PATH, HOME, USER: 'user', ...network?.env, ...Object.fromEntries(certificates), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}
