import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { BuildloopError, type PreviewAddress, type SandboxProcess } from '@buildloop/core';
import { CREDENTIAL_ADDRESSES, type TunnelEnd, Tunnels } from '@buildloop/sandbox-kit';
import { LOOPBACK } from '../ports.js';
import { findProgram, type IsolatedLaunch, type Joining } from './isolation.js';
import type { ProcessSet } from './process-set.js';

/** Where a dev server listens in a network of its own. */
const INNER = { host: '0.0.0.0', port: 5173 };
/** The programs that it takes, each with its Debian package. */
const PACKAGES = { pasta: 'passt', ip: 'iproute2', unshare: 'util-linux', nsenter: 'util-linux' };
const START = { pollMs: 5, mostMs: 30_000 };
/** A resolver that is out of reach, as systemd's and Google Cloud's are, is asked at this address, which pasta forwards. */
const DNS_FORWARD = '169.254.1.53';
const LOOPBACK_PORT = /(?:localhost|127\.0\.0\.1|\[::1\]):(\d+)/g;
const INTERFACE = 'eth0';
/** An older pasta needs an interface to copy, so on a machine that is offline it is given a made-up one. */
const OFFLINE = '-4 -i lo -a 169.254.2.2 -n 24 -g 169.254.2.1 -M 9a:55:9a:55:9a:55'.split(' ');

/** The network of one sandbox's processes. */
export interface Network {
  /** Absent if it has the host's loopback already. */
  readonly tunnels?: Tunnels;
  /** What a process needs in order to be in it. A loopback port that `env` names, as for a registry, is put in reach. */
  join(env?: Record<string, string>): Promise<Joining>;
  /** An address for a dev server, on the host's port that `choosePort` gives. */
  publish(choosePort: () => Promise<number>): Promise<PreviewAddress>;
}

export interface NetworkOptions {
  processes: ProcessSet;
  /** A folder of the sandbox's that its processes cannot see. */
  folder: string;
  /** The variables that every process gets. */
  env: Record<string, string>;
  /** The command that enters the sandbox's user and mount namespaces, if it has them. The network is made inside those. */
  within?(): Promise<string[]>;
}

export function hostNetwork({ within }: Pick<NetworkOptions, 'within'>): Network {
  return {
    join: async () => ({ prefix: (await within?.()) ?? [] }),
    async publish(choosePort) {
      const port = await choosePort();
      return { host: LOOPBACK, port, url: `http://${LOOPBACK}:${port}` };
    },
  };
}

/** A network namespace that pasta connects to the outside, but not to the host's loopback, where other projects listen. */
export class OwnNetwork implements Network {
  /** pasta could forward these ports too, but Debian 12's now and then stalls on a reply of several megabytes. */
  readonly tunnels: Tunnels = new Tunnels((args) => this.startTunnelEnd(args));
  private readonly options: NetworkOptions;
  private latest: Promise<unknown> = Promise.resolve();
  /** The id of the process that keeps the namespace. */
  private holder?: string;
  private readonly hostPorts = new Set<string>();
  private link?: { pasta: SandboxProcess; joining: Joining; port?: number };

  constructor(options: NetworkOptions) {
    this.options = options;
    this.addHostPorts(options.env);
  }

  join(env: Record<string, string> = {}): Promise<Joining> {
    return this.inTurn(async () => {
      const hasGained = this.addHostPorts(env);
      return (this.link && !hasGained ? this.link : await this.connect(this.link?.port)).joining;
    });
  }

  publish(choosePort: () => Promise<number>): Promise<PreviewAddress> {
    return this.inTurn(async () => {
      const { port } = this.link?.port ? this.link : await this.connect(await choosePort());
      return { ...INNER, url: `http://${LOOPBACK}:${port}` };
    });
  }

  private async startTunnelEnd(args: string[]): Promise<TunnelEnd> {
    const [program = '', ...entry] = (await this.join()).prefix;
    const child = spawn(program, [...entry, process.execPath, ...args], { env: {}, stdio: ['pipe', 'pipe', 'ignore'] });
    const ended = new Promise((resolve) => child.on('error', resolve).on('close', resolve));
    return { input: child.stdin, output: child.stdout, ended };
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.latest.then(work);
    this.latest = result.catch(() => {});
    return result;
  }

  private addHostPorts(env: Record<string, string>): boolean {
    const { size } = this.hostPorts;
    for (const [name, value] of Object.entries(env))
      for (const [, port = ''] of /no_?proxy$/i.test(name) ? [] : value.matchAll(LOOPBACK_PORT))
        this.hostPorts.add(port);
    return this.hostPorts.size > size;
  }

  /** pasta takes its ports at its start, so for a new one it is started again. */
  private async connect(port?: number): Promise<NonNullable<OwnNetwork['link']>> {
    const { folder } = this.options;
    await this.link?.pasta.kill();
    const within = (await this.options.within?.()) ?? [];
    this.holder ??= await this.startHolder(within);
    const hosts = await readFile('/etc/resolv.conf', 'utf8').catch(() => '');
    const own = withReachableResolvers(hosts);
    const resolvConf = own === hosts ? undefined : join(folder, 'resolv.conf');
    if (resolvConf) await writeFile(resolvConf, own);
    const args = [
      ...'--foreground --quiet --config-net --no-map-gw --udp-ports none --udp-ns none'.split(' '),
      ...['--ns-ifname', INTERFACE],
      ...['--tcp-ports', port ? `${LOOPBACK}/${port}:${INNER.port}` : 'none'],
      ...['--tcp-ns', [...this.hostPorts].join() || 'none'],
      ...(resolvConf ? ['--dns-forward', DNS_FORWARD] : []),
      // Or it becomes nobody, who cannot join the namespace.
      ...(process.getuid?.() === 0 ? ['--runas', '0:0'] : []),
    ];
    const pasta = await this.startPasta(args).catch((error: Error) =>
      error.message.includes('interface') ? this.startPasta([...args, ...OFFLINE]) : Promise.reject(error),
    );
    const prefix = [programOf('nsenter'), ...entering(this.holder), ...(within.length > 0 ? ['--mount'] : [])];
    const link = { pasta, port, joining: { prefix, resolvConf } };
    this.link = link;
    void pasta.exited.then(() => {
      if (this.link === link) this.link = undefined;
    });
    return link;
  }

  private async startHolder(within: string[]): Promise<string> {
    const script = '"$0" link set lo up && echo "holder $$." && read line';
    const user = within.length > 0 ? [] : ['--user', '--map-root-user'];
    const [program = '', ...args] = [...within, programOf('unshare'), ...user, '--net', '/bin/sh', '-c', script];
    const idIn = (output: string): string | undefined => /holder (\d+)\./.exec(output)?.[1];
    const { started, found } = await this.start(program, [...args, programOf('ip')], idIn);
    // Its id could pass to another process.
    void started.exited.then(() => {
      this.holder = undefined;
      return this.link?.pasta.kill();
    });
    return found;
  }

  /** It writes its id to a file once it is ready. */
  private async startPasta(args: string[]): Promise<SandboxProcess> {
    await makeInterface(this.holder as string);
    const file = join(tmpdir(), `buildloop-pasta-${randomUUID()}`);
    const starting = this.start(programOf('pasta'), [...args, '--pid', file, this.holder as string], () =>
      readFile(file, 'utf8').catch(() => undefined),
    );
    return (await starting.finally(() => rm(file, { force: true }))).started;
  }

  private async start(
    file: string,
    args: string[],
    whenReady: (output: string) => string | undefined | Promise<string | undefined>,
  ): Promise<{ started: SandboxProcess; found: string }> {
    let output = '';
    let hasExited = false;
    const launch: IsolatedLaunch = { file, args, env: {}, supervised: false };
    const onOutput = (text: string): void => {
      output = (output + text).slice(-2_000);
    };
    const started = await this.options.processes.start(launch, { cwd: '/', holdStdin: true, onOutput });
    void started.exited.then(() => {
      hasExited = true;
    });
    for (const deadline = Date.now() + START.mostMs; !hasExited && Date.now() < deadline; await sleep(START.pollMs)) {
      const found = await whenReady(output);
      if (found) return { started, found };
    }
    await started.kill();
    throw failed(file, output.replace(/^.*syslog\n/gm, ''));
  }
}

/** The arguments that take `nsenter` into a process's network. */
function entering(holder: string): string[] {
  return ['--target', holder, '--user', '--net', '--preserve-credentials'];
}

/**
 * Makes pasta's interface afresh, with the credential addresses local to it. A `prohibit` route would lose to one that
 * pasta copies from the host, and a socket that is bound to the interface would pass it by. This comes before pasta
 * starts, so that processes that are already running never have a way out without it.
 */
async function makeInterface(holder: string): Promise<void> {
  const { ipv4, ipv6 } = CREDENTIAL_ADDRESSES;
  const hasIpv6 = await readFile(`/proc/${holder}/net/if_inet6`, 'utf8').catch(() => '');
  const steps = [
    `tuntap add ${INTERFACE} mode tap`,
    `link set ${INTERFACE} up`,
    ...[...ipv4, ...(hasIpv6 ? ipv6 : [])].map((address) => `route add local ${address} dev ${INTERFACE}`),
  ];
  const ip = programOf('ip');
  const script = `"$0" link delete ${INTERFACE} 2>/dev/null; printf '%s\\n' "$@" | "$0" -batch -`;
  const args = [...entering(holder), '/bin/sh', '-c', script, ip, ...steps];
  await promisify(execFile)(programOf('nsenter'), args, { env: {}, timeout: START.mostMs }).catch(
    (error: Error & { stderr?: string }) => Promise.reject(failed(ip, error.stderr || error.message)),
  );
}

/** The host's `resolv.conf`, as it must be in a network of its own. */
export function withReachableResolvers(resolvConf: string): string {
  const blocked = Object.values(CREDENTIAL_ADDRESSES).flat();
  return resolvConf.replace(/^nameserver\s+(\S+)/gm, (line, address: string) =>
    address.startsWith('127.') || blocked.includes(address) ? `nameserver ${DNS_FORWARD}` : line,
  );
}

/** Throws `sandbox_unavailable` for one that is missing. */
export function assertInstalled(): void {
  for (const name of Object.keys(PACKAGES)) programOf(name as keyof typeof PACKAGES);
}

function programOf(name: keyof typeof PACKAGES): string {
  const path = findProgram(name);
  if (!path) throw unavailable(`${name} is not installed. Install it (on Debian: apt install ${PACKAGES[name]})`);
  return path;
}

function failed(program: string, output: string): BuildloopError {
  return unavailable(
    `${program} failed (${output.trim()}). Allow it to create user namespaces and to open /dev/net/tun`,
  );
}

function unavailable(problem: string): BuildloopError {
  const choice = "or pass network: 'host' to localSandbox() to let generated code reach this machine's own services";
  return new BuildloopError(
    'sandbox_unavailable',
    `Cannot give the project a network of its own: ${problem}, ${choice}.`,
  );
}
