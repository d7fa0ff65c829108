import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Message } from '@buildloop/core';
import type { ScriptedReply } from '@buildloop/core/testing';
import { postgresStore } from '@buildloop/store-sql';
import { expect, onTestFinished } from 'vitest';
import { bestIsolation, tempFolder } from './machine.js';
import { startRedis } from './redis.js';
import { tether } from './tether.js';

export interface ClusterNode {
  name: string;
  /** Only an API node has one. */
  port?: number;
  /** With SIGKILL. */
  kill(): Promise<unknown>;
  /** With SIGTERM, after which it must end by itself, having printed nothing. */
  stop(): Promise<void>;
}

/** Gives the scripted model's reply, to whichever node asks. */
export type Script = (messages: Message[], node: ClusterNode) => ScriptedReply | Promise<ScriptedReply>;

interface Report {
  ready?: { port?: number };
  call?: { id: number; messages: Message[] };
  fault?: { code?: string; message: string };
}

/** Two API processes and two workers on one database and one Redis. Each has its own sandbox root, as on its own machine. */
export async function startCluster(databaseUrl: string, slotsPerWorker: number, script: Script) {
  const folder = await tempFolder();
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const store = postgresStore(databaseUrl);
  onTestFinished(() => store.close());
  const devServers = await tether();
  const template = await lightTemplate(folder, devServers.port);
  const faults: NonNullable<Report['fault']>[] = [];

  async function start(name: string, concurrency: number): Promise<ClusterNode> {
    const root = join(folder, name);
    const settings = {
      databaseUrl,
      redisUrl: redis.url,
      concurrency,
      template,
      root,
      isolation: bestIsolation,
      env: devServers.env,
    };
    const child = fork(new URL('cluster-node.mjs', import.meta.url), [JSON.stringify(settings)], {
      execArgv: [],
      silent: true,
    });
    const exited = once(child, 'exit');
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (output += text));
    const node: ClusterNode = {
      name,
      kill() {
        child.kill('SIGKILL');
        return exited;
      },
      async stop() {
        child.kill('SIGTERM');
        expect({ name, exit: await exited, output }).toEqual({ name, exit: [0, null], output: '' });
      },
    };
    onTestFinished(async () => void (await node.kill()));

    return new Promise((resolve, reject) => {
      void exited.then(() => reject(new Error(`${name} did not start:\n${output}`)));
      child.on('message', async ({ ready, call, fault }: Report) => {
        if (ready) resolve(Object.assign(node, ready));
        if (fault) faults.push(fault);
        // The node may be dead by the time of the reply.
        if (call) child.send({ id: call.id, reply: await script(call.messages, node) }, () => {});
      });
    });
  }

  const [apis, workers] = await Promise.all([
    Promise.all(['api-1', 'api-2'].map((name) => start(name, 0))),
    Promise.all(['worker-1', 'worker-2'].map((name) => start(name, slotsPerWorker))),
  ]);
  return {
    apis,
    workers,
    redis,
    /** All that any node's `onError` received. */
    faults,
    devServersAlive: devServers.alive,
    /** Straight from the database. */
    logOf: (projectId: string) => store.read(projectId, { after: 0, limit: 1_000 }),
  };
}

/** An app with nothing to install, whose dev server holds a connection for as long as it lives. */
async function lightTemplate(folder: string, tetherPort: number): Promise<string> {
  const template = join(folder, 'template');
  const server = `require('net').connect(${tetherPort}, '127.0.0.1');
require('http').createServer((_, response) => response.end('up')).listen(process.env.PORT, process.env.HOST);
`;
  await mkdir(template);
  await writeFile(join(template, 'package.json'), '{ "private": true }\n');
  await writeFile(join(template, 'server.cjs'), server);
  return template;
}
