import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Machine } from './machine.mjs';
import { DOMAIN, toApp, upgradeToApp } from './proxy.mjs';
import { Refusal, refuse } from './routes.mjs';

const SECONDS = { default: 300, most: 3_600 };
const token = () => randomBytes(32).toString('hex');

function lifeMs({ timeout = SECONDS.default }) {
  if (timeout > SECONDS.most) throw new Refusal(400, 'Timeout cannot be greater than 1 hours');
  return timeout * 1000;
}

/** The control plane's sandboxes. */
export class Sandboxes {
  /** By id. Those that are gone stay, so that their previews go on answering 502. */
  all = new Map();
  /** The entry plan's. A test may change it. */
  limits = { running: 20 };
  #starting = new Set();
  #byKey = new Map();
  #creations = [];
  #context;

  constructor({ folder, clock, templates }) {
    this.#context = { folder, clock, templates };
  }

  routes = {
    'POST /v2/sandboxes': async ({ body, headers }) => {
      const key = headers['idempotency-key'] ?? token();
      const creation = this.#byKey.get(key) ?? this.#create(body);
      this.#byKey.set(key, creation);
      this.#creations.push(creation);
      creation.catch(() => this.#byKey.delete(key));
      return [201, access(await creation)];
    },
    'POST /v2/sandboxes/:id/connect': async ({ id, body }) => {
      const ms = lifeMs(body);
      const { change } = this.#find(id);
      if (change?.action === 'pause') await change.done;
      const sandbox = this.#find(id);
      const wasPaused = sandbox.machine.state === 'paused';
      if (wasPaused) await this.#start(sandbox, () => sandbox.machine.resume());
      else this.#assertExtendable(sandbox);
      if (wasPaused || this.#context.clock.now() + ms > sandbox.endAt) this.#endAfter(sandbox, ms);
      return [wasPaused ? 201 : 200, access(sandbox)];
    },
    'POST /sandboxes/:id/timeout': ({ id, body }) => {
      const sandbox = this.#find(id, ['running']);
      this.#assertExtendable(sandbox);
      this.#endAfter(sandbox, body.timeout * 1000);
      return [204];
    },
    'POST /sandboxes/:id/pause': async ({ id }) => {
      const { machine } = this.#find(id);
      if (machine.state === 'paused') throw new Refusal(409, 'The sandbox is already paused');
      await machine.pause();
      return [204];
    },
    'DELETE /sandboxes/:id': async ({ id }) => {
      await this.#find(id).machine.kill();
      return [204];
    },
    'GET /sandboxes/:id': ({ id }) => [200, info(this.#find(id))],
    'GET /v2/sandboxes': ({ query }) => {
      const wanted = [...new URLSearchParams(query.get('metadata') ?? '')].map((pair) => pair.map(decodeURIComponent));
      const states = (query.get('state') ?? 'running,paused').split(',');
      const matches = ({ state, metadata }) =>
        states.includes(state) && wanted.every(([key, value]) => metadata?.[key] === value);
      return [200, [...this.all.values()].map(info).filter(matches)];
    },
  };

  /** Begins a `pause` or a `kill`, which lasts until the function that it returns is called. */
  begin(id, action) {
    const sandbox = this.#find(id);
    let finish;
    const done = new Promise((resolve) => {
      finish = resolve;
    }).then(async () => {
      await sandbox.machine[action]();
      sandbox.change = undefined;
    });
    sandbox.change = { action, done };
    return finish;
  }

  async close() {
    await Promise.allSettled(this.#creations);
    for (const { machine, previews } of this.all.values()) {
      await machine.kill();
      previews.close().closeAllConnections();
    }
  }

  async #create(request) {
    const { folder, templates } = this.#context;
    const ms = lifeMs(request);
    const template = templates.diskOf(request.templateID);
    const previews = createServer((incoming, response) =>
      toApp(sandbox, incoming, response).catch((error) => refuse(response, error)),
    );
    previews.on('upgrade', (incoming, socket) =>
      upgradeToApp(
        sandbox,
        incoming,
        socket.on('error', () => {}),
      ).catch(() => socket.destroy()),
    );
    await once(previews.listen(0, '127.0.0.1'), 'listening');
    // Node cannot resolve names under localhost everywhere. So each sandbox has a port, which is also its id.
    const id = String(previews.address().port);
    const trafficToken = request.network?.allowPublicTraffic === false ? token() : undefined;
    const sandbox = {
      id,
      request,
      previews,
      trafficToken,
      envdToken: token(),
      endAt: 0,
      machine: new Machine(join(folder, id)),
    };
    await this.#start(sandbox, () => {
      this.all.set(id, sandbox);
      return sandbox.machine.boot(template, request.envVars);
    }).catch((error) => {
      previews.close();
      throw error;
    });
    this.#endAfter(sandbox, ms);
    return sandbox;
  }

  /** A creation and a resume count alike toward the limit, from their beginning. */
  async #start(sandbox, run) {
    const isCounted = (other) => other !== sandbox && (other.machine.state === 'running' || this.#starting.has(other));
    const { running } = this.limits;
    if ([...this.all.values()].filter(isCounted).length >= running)
      throw new Refusal(429, `you have reached the maximum number of concurrent E2B sandboxes (${running})`);
    this.#starting.add(sandbox);
    await run().finally(() => this.#starting.delete(sandbox));
    sandbox.mustEndAt = this.#context.clock.now() + SECONDS.most * 1000;
  }

  #assertExtendable({ id, change, mustEndAt }) {
    if (change) throw new Refusal(409, `Sandbox "${id}" is being ${change.action === 'kill' ? 'killed' : 'paused'}`);
    if (this.#context.clock.now() > mustEndAt) throw new Refusal(400, 'Max instance length exceeded');
  }

  #find(id, states = ['running', 'paused']) {
    if (!/^[a-z0-9]+$/.test(id)) throw new Refusal(400, 'Invalid sandbox ID');
    const sandbox = this.all.get(id);
    if (!states.includes(sandbox?.machine.state)) throw new Refusal(404, `Sandbox "${id}" does not exist`);
    return sandbox;
  }

  #endAfter(sandbox, ms) {
    const { clock } = this.#context;
    const { machine, request } = sandbox;
    sandbox.cancelEnd?.();
    // A time past the plan's limit is cut short, and the answer does not say so.
    sandbox.endAt = Math.min(clock.now() + ms, sandbox.mustEndAt);
    sandbox.cancelEnd = clock.after(
      sandbox.endAt - clock.now(),
      () => machine.state === 'running' && (request.autoPause ? machine.pause() : machine.kill()),
    );
  }
}

function access({ id, envdToken, trafficToken = null }) {
  return {
    sandboxID: id,
    domain: DOMAIN,
    envdVersion: '0.6.13',
    envdAccessToken: envdToken,
    trafficAccessToken: trafficToken,
  };
}

function info({ id, request: { templateID, metadata }, machine, endAt }) {
  return { sandboxID: id, templateID, metadata, state: machine.state, endAt: new Date(endAt), envdVersion: '0.6.13' };
}
