import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { endProcesses } from '../processes/end-processes.js';
import type { Ending, Notice, SpawnRequest } from './protocol.js';
import { runCommand } from './run-command.js';

/** What a new watcher is shown: the start, which holds the server's address, and the latest. */
const REPLAYED_CHARS = { head: 4_000, tail: 50_000 };

type Watcher = (message: Notice | Ending) => void;

/**
 * Runs the sandbox's one dev server, which outlives the engine that asked for it. The guest that owns it listens on a
 * socket, where a later engine's guest takes over as its watcher, or has it ended to make room for another.
 */
export async function runServer(
  request: SpawnRequest,
  { id, directory }: { id: string; directory: string },
  notify: (notice: Notice) => void,
): Promise<Ending> {
  // An abstract socket goes with its process, so holding it is a lock that is never stale.
  const address = `\0buildloop-${id}`;
  const wanted = request.server?.adopt ? identityOf(request) : 'another';
  while (true) {
    const lock = createServer();
    const isFree = await once(lock.listen(address), 'listening').then(
      () => true,
      (error) => (error.code === 'EADDRINUSE' ? false : Promise.reject(error)),
    );
    if (isFree) return own(lock, request, { id, directory }, notify);
    const ending = await watch(connect(address), wanted, notify);
    if (ending) return ending;
  }
}

function identityOf({ command, env }: SpawnRequest): string {
  return createHash('sha256')
    .update(JSON.stringify([command, Object.entries(env).sort()]))
    .digest('hex');
}

function own(
  lock: Server,
  request: SpawnRequest,
  { id, directory }: { id: string; directory: string },
  notify: (notice: Notice) => void,
): Promise<Ending> {
  return new Promise((resolve, reject) => {
    let watcher: Watcher = (message) => (isEnding(message) ? resolve(message) : notify(message));
    let started: Extract<Notice, { started: unknown }> | undefined;
    let isUnwanted = false;
    let eviction: Promise<void> | undefined;
    const log = { head: '', tail: '' };
    const sockets = new Set<Socket>();
    const endServers = (): Promise<void> =>
      endProcesses({
        marker: `${id}/server/`,
        groups: started ? [{ leader: started.started.leader, supervised: false }] : [],
      });

    const receive = (notice: Notice): void => {
      if ('started' in notice) started = notice;
      else if (log.head.length < REPLAYED_CHARS.head) log.head += notice.output;
      else log.tail = (log.tail + notice.output).slice(-REPLAYED_CHARS.tail);
      watcher(notice);
    };
    const takeOver = (socket: Socket, wanted: string): void => {
      watcher({ takenOver: true });
      if (wanted !== identityOf(request) || !started) {
        watcher = () => {};
        isUnwanted = true;
        eviction = endServers();
        return;
      }
      watcher = (message) => void socket.write(`${JSON.stringify(message)}\n`);
      watcher(started);
      watcher({ output: (log.head + log.tail).toWellFormed() });
    };
    lock.on('connection', (socket) => {
      sockets.add(socket);
      socket.on('error', () => {}).on('close', () => sockets.delete(socket));
      socket.once('data', (wanted) => isUnwanted || takeOver(socket, wanted.toString()));
    });

    // A server whose guest was killed may still hold the port.
    endServers()
      .then(() => (isUnwanted ? { takenOver: true as const } : runCommand(request, directory, receive)))
      .then(async (ending) => {
        await endServers();
        watcher(ending);
      }, reject)
      .finally(async () => {
        // Nothing may be ending servers once the lock is free, or it would end the next owner's.
        isUnwanted = true;
        await eviction;
        lock.close();
        for (const socket of sockets) socket.end();
      });
  });
}

/** Gives nothing if the owner ended its server instead, or has just gone. */
async function watch(socket: Socket, wanted: string, notify: (notice: Notice) => void): Promise<Ending | undefined> {
  let ending: Ending | undefined;
  createInterface({ input: socket })
    .on('error', () => {})
    .on('line', (line) => {
      const message: Notice | Ending = JSON.parse(line);
      if (!isEnding(message)) return notify(message);
      ending = message;
      socket.destroy();
    });
  socket.on('error', () => {}).write(wanted);
  await new Promise((resolve) => socket.on('close', resolve));
  return ending;
}

function isEnding(message: Notice | Ending): message is Ending {
  return 'code' in message || 'takenOver' in message;
}
