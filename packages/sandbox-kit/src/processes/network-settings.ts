import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { BuildloopError } from '@buildloop/core';
import { hasCode } from '../files/system-errors.js';

const PROXY_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()]);
const CERTIFICATE_VARIABLES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'GIT_SSL_CAINFO'];
const NPM_SETTINGS = ['registry', 'proxy', 'https-proxy', 'noproxy', 'strict-ssl'];

/** What an install needs of the host to reach its registry. Nothing else of the host's environment is passed on. */
export interface NetworkSettings {
  env: Record<string, string>;
  /** Certificate files, by the variable that names each. */
  files: Record<string, string>;
}

export async function readNetworkSettings(): Promise<NetworkSettings> {
  const npm = await npmConfig();
  const fromHost = (name: string): [string, unknown] => [name, process.env[name]];
  const fromNpm = (name: string): [string, unknown] => [`npm_config_${name.replace('-', '_')}`, npm[name]];
  const present = (entries: [string, unknown][]): [string, string][] =>
    entries.map(([name, value]): [string, string] => [name, String(value ?? '')]).filter(([, value]) => value !== '');

  const files = present([...CERTIFICATE_VARIABLES.map(fromHost), fromNpm('cafile')]);
  return {
    env: Object.fromEntries(present([...PROXY_VARIABLES.map(fromHost), ...NPM_SETTINGS.map(fromNpm)])),
    files: Object.fromEntries(files.map(([name, path]) => [name, resolve(path)])),
  };
}

/** The same settings with no user name or password in any address. */
export function withoutCredentials({ env, files }: NetworkSettings): NetworkSettings {
  const entries = Object.entries(env).map(([name, value]) => [name, value.replace(/^(\w+:\/\/)?[^/]*@/, '$1')]);
  return { env: Object.fromEntries(entries), files };
}

/** npm merges several files and variables, so it is asked. It leaves tokens out of its answer. */
async function npmConfig(): Promise<Record<string, unknown>> {
  try {
    const { stdout } = await promisify(execFile)('npm', ['config', 'list', '--json', '--workspaces=false']);
    return JSON.parse(stdout);
  } catch (cause) {
    // A host that runs only containers may have no npm, and then has no settings for it.
    if (hasCode(cause, 'ENOENT')) return {};
    const message = "Cannot read the registry's settings, because `npm config list` fails on this machine.";
    throw new BuildloopError('sandbox_unavailable', message, { cause });
  }
}
