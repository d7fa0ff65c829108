// A stand-in for E2B on loopback, for the real SDK to talk to. It is no part of E2B, and proves nothing about E2B itself.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { Clock } from './clock.mjs';
import { DOMAIN, toEnvd } from './proxy.mjs';
import { Refusal, refuse, route } from './routes.mjs';
import { Sandboxes } from './sandboxes.mjs';
import { Templates } from './templates.mjs';

export async function startStandIn() {
  // A socket's path must be short, so it is not under TMPDIR.
  const folder = await mkdtemp('/tmp/buildloop-e2b-stand-in-');
  const apiKey = `e2b_${randomBytes(20).toString('hex')}`;
  const clock = new Clock();
  const templates = new Templates(folder);
  const sandboxes = new Sandboxes({ folder, clock, templates });
  const calls = [];
  const faults = new Set();

  async function serve(request, response) {
    const { 'e2b-sandbox-id': id, 'x-api-key': key } = request.headers;
    if (id) return toEnvd(sandboxes.all.get(id), request, response);
    if (key !== apiKey && !request.url.startsWith('/uploads/')) throw new Refusal(401, `Invalid API key ${key}`);
    return route({ ...sandboxes.routes, ...templates.routes }, request, response);
  }

  const server = createServer((request, response) => {
    const call = `${request.method} ${request.url.split('?')[0]}`;
    calls.push(call);
    const proceed = () => serve(request, response).catch((error) => refuse(response, error));
    const fault = [...faults].find(({ pattern, times }) => times > 0 && pattern.test(call));
    if (!fault) return proceed();
    fault.times--;
    return fault.handler({ response, proceed });
  });
  // Otherwise it may close an idle connection just as the SDK uses it again.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  return {
    /** For `e2bSandbox()`. */
    options: { apiKey, domain: DOMAIN, apiUrl: url, sandboxUrl: url, previewUrl: 'http://127.0.0.1:{id}' },
    /** Each request's method and path, except those to previews. */
    calls,
    sandboxes: sandboxes.all,
    builds: templates.builds,
    limits: sandboxes.limits,
    begin: (id, action) => sandboxes.begin(id, action),
    /** Gives the calls that match to `handler`, until the function that it returns is called. */
    intercept(pattern, handler, times = Number.POSITIVE_INFINITY) {
      const fault = { pattern, handler, times };
      faults.add(fault);
      return () => void faults.delete(fault);
    },
    /** Moves the clocks of commands and of sandboxes forward. */
    async skip(ms) {
      await Promise.all([...sandboxes.all.values()].map(({ machine }) => machine.skip(ms)));
      await clock.skip(ms);
    },
    async close() {
      server.close().closeAllConnections();
      await templates.close();
      await sandboxes.close();
      await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
