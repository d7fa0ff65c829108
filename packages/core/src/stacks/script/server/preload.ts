// Is loaded into each Node process of a project's dev script. It says where that serves, and lets the preview's pages in.
import { appendFileSync, readFileSync } from 'node:fs';
import { type IncomingMessage, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';

// From a file, since a task runner may pass on only the variables that it knows.
const { host, port, previewHost } = JSON.parse(readFileSync(join(__dirname, 'preview.json'), 'utf8'));
const { listen, emit } = Server.prototype;

/** Next.js gives its scripts and hot updates only to pages on localhost, so the app would never come alive. */
function admitOwnPage({ url = '', headers }: IncomingMessage): void {
  if (!/\/_next\/|\/__nextjs/.test(url)) return;
  const isOwn = (address = ''): boolean => URL.canParse(address) && new URL(address).hostname === previewHost;
  if (isOwn(headers.origin)) delete headers.origin;
}

Server.prototype.emit = function (this: Server, event: string, ...given: unknown[]): boolean {
  if (event === 'request' || event === 'upgrade') admitOwnPage(given[0] as IncomingMessage);
  const address = event === 'listening' && (this.address() as AddressInfo | string);
  if (typeof address === 'object') appendFileSync(join(__dirname, 'ports'), `${address.port} ${process.cwd()}\n`);
  return Reflect.apply(emit, this, [event, ...given]);
};

// On the preview's port, only the preview's address will do: one is out of a browser's reach, and another open to all.
Server.prototype.listen = function (this: Server, ...given: unknown[]): Server {
  const [first] = given as [{ port?: unknown } | number | string | undefined];
  const options = typeof first === 'object' ? first : { port: first };
  const callback = given.filter((each) => typeof each === 'function');
  return Reflect.apply(listen, this, String(options?.port) === port ? [{ ...options, host }, ...callback] : given);
};
