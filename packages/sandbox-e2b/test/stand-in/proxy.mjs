// E2B's edge: it leads to a sandbox's daemon, or to the app on one of its ports.
import { request as send } from 'node:http';
import { pipeline } from 'node:stream';
import { Refusal, refuse } from './routes.mjs';

/** No name under it can be resolved, so an address that was built from it leads nowhere. */
export const DOMAIN = 'e2b-stand-in.invalid';
const PREVIEW_PORT = 8080;

function assertRunning(sandbox) {
  if (sandbox?.machine.state !== 'running') throw new Refusal(502, 'The sandbox was not found');
}

function forward(request, response, options) {
  const { method, url: path, headers } = request;
  const upstream = send({ method, path, headers, ...options }, (answer) => {
    // Its `close` may be yet to come, and a pipeline into it would throw.
    if (response.destroyed) return answer.destroy();
    response.writeHead(answer.statusCode, answer.headers);
    pipeline(answer, response, () => {});
  });
  upstream.on('error', () => refuse(response, new Refusal(502, 'Failed to route request to sandbox')));
  response.on('close', () => upstream.destroy());
  request.pipe(upstream);
}

export function toEnvd(sandbox, request, response) {
  assertRunning(sandbox);
  if (request.headers['x-access-token'] !== sandbox.envdToken)
    throw new Refusal(401, 'unauthorized access', 'unauthenticated');
  sandbox.machine.track(response);
  forward(request, response, { socketPath: sandbox.machine.socketPath, agent: false });
}

/** The app is given the name that E2B would give it, and not the loopback address that was really asked for. */
async function openApp(sandbox, { headers }, link) {
  assertRunning(sandbox);
  if (sandbox.trafficToken && headers['e2b-traffic-access-token'] !== sandbox.trafficToken)
    throw new Refusal(403, 'Sandbox is secured with traffic access token');
  const socket = await sandbox.machine.tunnel(PREVIEW_PORT).catch(() => {
    throw new Refusal(502, 'The sandbox is running but port is not open');
  });
  sandbox.machine.track(link);
  return { socket, headers: { ...headers, host: `${PREVIEW_PORT}-${sandbox.id}.${DOMAIN}` } };
}

export async function toApp(sandbox, request, response) {
  const { socket, headers } = await openApp(sandbox, request, response);
  forward(request, response, { headers, createConnection: () => socket });
}

export async function upgradeToApp(sandbox, request, client) {
  const { socket, headers } = await openApp(sandbox, request, client);
  if (client.destroyed || socket.destroyed) return [client, socket].forEach((end) => void end.destroy());
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  socket.write(`${request.method} ${request.url} HTTP/1.1\r\n${lines.join('')}\r\n`);
  pipeline(client, socket, client, () => {});
}
