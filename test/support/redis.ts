import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { afterAll } from 'vitest';
import { has } from './needs.js';
import { freePort, onPath, tethered } from './programs.js';

const program = onPath('redis-server');

/** For `describe.runIf`. */
export const withRedis = has('Redis', program);

export interface RedisServer {
  /** With the password, and no database number. */
  url: string;
  /** Kills it, and all its data is lost. Does nothing if it is stopped. */
  stop(): Promise<void>;
  /** On the same port. Does nothing if it is running. */
  start(): Promise<void>;
  restart(): Promise<void>;
  /** Leaves its connections open, but it reads and answers nothing until `thaw`. */
  freeze(): void;
  thaw(): void;
}

/** Call it in a `describe` or at the top of a file. The server starts on first use, and stops after those tests. */
export function useRedis(): () => Promise<RedisServer> {
  let starting: Promise<RedisServer> | undefined;
  afterAll(async () => (await starting?.catch(() => {}))?.stop());
  return () => {
    starting ??= startRedis();
    return starting;
  };
}

/** A server of the caller's own, to stop when done. `settings` gives more arguments for `redis-server`. */
export async function startRedis(settings: (port: number) => string[] = () => [], attempts = 3): Promise<RedisServer> {
  const port = await freePort();
  const password = randomUUID();
  const options = ['--bind', '127.0.0.1', '--port', String(port), '--requirepass', password, ...settings(port)];
  let child: Awaited<ReturnType<typeof launch>> | undefined;
  const server: RedisServer = {
    url: `redis://:${password}@127.0.0.1:${port}`,
    async start() {
      child ??= await launch(options);
    },
    async stop() {
      await child?.kill();
      child = undefined;
    },
    restart: () => server.stop().then(server.start),
    freeze: () => void child?.signal('SIGSTOP'),
    thaw: () => void child?.signal('SIGCONT'),
  };
  try {
    await server.start();
    return server;
  } catch (error) {
    // Another test may have taken the port since the probe let it go.
    if (attempts > 1) return startRedis(settings, attempts - 1);
    throw error;
  }
}

async function launch(options: string[]) {
  // It neither saves, nor loads a file that another server left.
  const noPersistence = ['--save', '', '--appendonly', 'no', '--dbfilename', `${randomUUID()}.rdb`];
  const child = spawn(...tethered(program ?? 'redis-server', [...noPersistence, ...options]), {
    cwd: tmpdir(),
    env: { PATH: process.env.PATH, LC_ALL: 'C' },
  });
  const closed = once(child, 'close');
  let log = '';
  const ready = new Promise<boolean>((resolve) => {
    for (const output of [child.stdout, child.stderr])
      output.setEncoding('utf8').on('data', (text) => {
        log = log.slice(-4_000) + text;
        if (log.includes('Ready to accept connections')) resolve(true);
      });
  });
  if (!(await Promise.race([ready, closed.then(() => false)]))) throw new Error(`Redis did not start:\n${log}`);
  return {
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    async kill() {
      child.stdin.destroy();
      await closed;
    },
  };
}
