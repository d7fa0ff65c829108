import assert from 'node:assert/strict';
import type {
  FileInfo,
  ProjectFile,
  Sandbox,
  SandboxProcess,
  SandboxProvider,
  ScanOptions,
  SpawnOptions,
  Template,
} from '../ports/sandbox.js';
import { byPath } from '../text/by-path.js';
import { head } from '../text/clip.js';

/** Within the minute that a case is to be allowed. */
const HUNG_MS = 50_000;

interface Trial {
  /** Made from `TEMPLATE`. */
  sandbox: Sandbox;
  provider: SandboxProvider;
  /** Another provider on the same backend. */
  newProvider(): Promise<SandboxProvider>;
  /** Another sandbox, which is destroyed after the case. */
  create(template?: Template): Promise<Sandbox>;
  providerModule?: string | URL;
}

/** By name. */
export type SandboxChecks = Record<string, (trial: Trial) => Promise<void>>;

export const file = (path: string, content: string | Uint8Array = '', mode?: number): ProjectFile => ({
  path,
  bytes: Buffer.from(content),
  ...(mode !== undefined && { mode }),
});

/** Its install needs no registry. */
export const TEMPLATE: Template = {
  id: 'conformance-1',
  files: [file('index.html', 'hello'), file('bin/run me.sh', 'echo ran', 0o755)],
  links: [{ path: 'start', target: 'bin/run me.sh' }],
  installCommand: 'mkdir node_modules && echo original > node_modules/dep.js',
};

/** The file's text, or what is there instead. */
export async function textOf(sandbox: Sandbox, path: string): Promise<string | undefined> {
  const [read] = await sandbox.readFiles([path], { maxBytes: 1_000_000 });
  return read?.kind === 'file' ? Buffer.from(read.bytes).toString() : read?.kind;
}

/** Sorted by path. */
export async function list(sandbox: Sandbox, options: Partial<ScanOptions> = {}): Promise<FileInfo[]> {
  const found = await sandbox.scan({ under: ['.'], skip: ['node_modules'], maxFiles: 10_000, ...options });
  return found.sort(byPath);
}

export async function pathsIn(sandbox: Sandbox, options?: Partial<ScanOptions>): Promise<string[]> {
  return (await list(sandbox, options)).map(({ path }) => path);
}

export async function start(
  sandbox: Sandbox,
  command: string,
  options: Partial<SpawnOptions> = {},
): Promise<SandboxProcess & { output(): string }> {
  let output = '';
  const shell = await sandbox.spawn(command, {
    kind: 'command',
    ...options,
    onOutput(text) {
      output += text;
    },
  });
  shell.exited.catch(() => {});
  const what = JSON.stringify(head(command, 80));
  return {
    get exited() {
      return inTime(shell.exited, `\`exited\` of ${what}`);
    },
    kill: () => inTime(shell.kill(), `kill() of ${what}`),
    output: () => output,
  };
}

/** A runner's own timeout would not say what hung, and would skip the case's clean-up. */
function inTime<T>(work: Promise<T>, what: string): Promise<T> {
  let timer: NodeJS.Timeout;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`${what} did not settle in ${HUNG_MS / 1000} s.`)), HUNG_MS);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

export async function sh(
  sandbox: Sandbox,
  command: string,
  options?: Partial<SpawnOptions>,
): Promise<{ code: number; output: string }> {
  const shell = await start(sandbox, command, options);
  return { code: await shell.exited, output: shell.output() };
}

export function refuses(code: string, attempt: () => Promise<unknown>): Promise<void> {
  return assert.rejects(attempt, { name: 'BuildloopError', code });
}

/** Starts a server that answers with its name, its process and what it was asked for. */
export async function serve(
  sandbox: Sandbox,
  name: string,
  options?: Partial<SpawnOptions>,
): Promise<SandboxProcess & { output(): string }> {
  const { host, port } = await sandbox.previewAddress();
  const program = `const born = Math.random();
    require("http").createServer(({ url }, response) => {
      console.log("asked for " + url);
      response.writeHead(url === "/away" ? 302 : 200, { location: "/" }).end([process.env.NAME, born, url].join(" "));
    }).listen(process.env.PORT, process.env.HOST, () => console.log("listening"));`;
  const env = { HOST: host, PORT: String(port), NAME: name };
  return start(sandbox, `node -e '${program}'`, { kind: 'server', env, ...options });
}

/** What the preview answers, or nothing if no server does. */
export async function preview(sandbox: Sandbox, path = '/'): Promise<string | undefined> {
  const response = await sandbox.fetchPreview(path, { signal: AbortSignal.timeout(10_000) }).catch(() => undefined);
  const text = await response?.text();
  return response?.ok ? text : undefined;
}
