// Runs a project's own dev script. If that serves on a port of its own choosing, this carries the preview's port there.
import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { connect, createServer } from 'node:net';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';

/** `preload.ts`, bundled by the build. */
declare const PRELOAD_PROGRAM: string;

const POLL_MS = 50;
/** An API often starts before the server of the pages, and is the preview only if no page comes. */
const WAIT_FOR_PAGE_MS = 15_000;
const PRINTED = /https?:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):(\d+)/g;

/** If the script starts several servers, `wanted` is the folder of the one to show. */
const [command = '', wanted] = process.argv.slice(1);
const { HOST = '', PORT = '', PREVIEW_HOST, NODE_OPTIONS = '' } = process.env;
const runsSeveral = wanted !== undefined;
const folder = resolve('node_modules/.buildloop-script');
const [preload, portsFile] = [resolve(folder, 'preload.cjs'), resolve(folder, 'ports')];
mkdirSync(folder, { recursive: true });
writeFileSync(preload, PRELOAD_PROGRAM);
writeFileSync(portsFile, '');
writeFileSync(resolve(folder, 'preview.json'), JSON.stringify({ host: HOST, port: PORT, previewHost: PREVIEW_HOST }));

const child = spawn('bash', ['-c', command], {
  stdio: ['inherit', 'pipe', 'pipe'],
  env: {
    ...process.env,
    // Each of several servers would take it, and they look for one another at their usual ports.
    PORT: runsSeveral ? undefined : PORT,
    BUILDLOOP_PORT: PORT,
    NODE_OPTIONS: `${NODE_OPTIONS} --require ${JSON.stringify(preload)}`,
    ...{ BROWSER: 'none', NEXT_TELEMETRY_DISABLED: '1', ASTRO_TELEMETRY_DISABLED: '1' },
    __VITE_ADDITIONAL_SERVER_ALLOWED_HOSTS: PREVIEW_HOST,
  },
}).on('exit', (code) => setTimeout(process.exit, POLL_MS, code ?? 1));

/** For a server that is not Node's. */
const printed = new Set<string>();
for (const stream of [child.stdout, child.stderr]) {
  stream.setEncoding('utf8').on('data', (text: string) => {
    process.stdout.write(text);
    for (const [, port = ''] of stripVTControlCharacters(text).matchAll(PRINTED))
      if (printed.size < 20) printed.add(port);
  });
}

interface Target {
  host: string;
  port: number;
  isPage: boolean;
}

function ask(host: string, port: number): Promise<Target | undefined> {
  return new Promise((settle) => {
    get({ host, port, headers: { accept: 'text/html' }, agent: false }, ({ statusCode, headers, socket }) => {
      settle({
        host,
        port,
        isPage: statusCode !== 404 && (headers.location ?? /html/.exec(headers['content-type'] ?? '')) !== null,
      });
      socket.destroy();
    }).on('error', () => settle(undefined));
  });
}

async function findServer(): Promise<Target | undefined> {
  for (let firstSeenAt: number | undefined; ; await sleep(POLL_MS)) {
    const reported = [...readFileSync(portsFile, 'utf8').matchAll(/^(\d+) (.*)$/gm)].flatMap(([, port = '', from]) =>
      `${from}/`.startsWith(`${resolve(wanted ?? '.')}/`) ? port : [],
    );
    const ports = [...new Set([...reported, ...((wanted ?? '.') === '.' ? printed : [])])];
    if (ports.includes(PORT)) return undefined;
    const asked = ports.flatMap((port) => ['127.0.0.1', '::1'].map((host) => ask(host, Number(port))));
    const found = (await Promise.all(asked.map((answer) => answer.catch(() => undefined)))).filter(
      (each) => each !== undefined,
    );
    if (found.length > 0) firstSeenAt ??= Date.now();
    const isLate = Date.now() - (firstSeenAt ?? Date.now()) > (runsSeveral ? WAIT_FOR_PAGE_MS : WAIT_FOR_PAGE_MS / 5);
    const target = found.find(({ isPage }) => isPage) ?? (isLate ? found[0] : undefined);
    if (target) return target;
  }
}

const announce = (): void => console.log(`The preview is at http://${HOST}:${PORT}`);

void findServer().then((target) => {
  if (!target) return announce();
  const carrier = createServer({ allowHalfOpen: true, noDelay: true }, (outer) => {
    const inner = connect({ host: target.host, port: target.port, allowHalfOpen: true, noDelay: true });
    outer
      .on('error', () => inner.destroy())
      .pipe(inner)
      .on('error', () => outer.destroy())
      .pipe(outer);
  });
  return carrier.on('error', console.error).listen(Number(PORT), HOST, announce);
});
