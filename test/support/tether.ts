import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** Counts processes by the connections that they hold, which works across PID namespaces and needs no waiting. */
export async function tether() {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    socket
      .on('error', () => {})
      .on('close', () => sockets.delete(socket))
      .resume();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const release = () => {
    for (const socket of sockets) socket.destroy();
    server.close();
  };
  onTestFinished(release);
  const { port } = server.address() as AddressInfo;
  const connect = `require('net').connect(${port}, '127.0.0.1')`;
  return {
    /** For a process that connects by itself. */
    port,
    /** For a local sandbox, which reaches only the loopback ports that its `env` names. */
    env: { TETHER: `127.0.0.1:${port}` },
    /** A Bash command that runs until it is ended, or the test is. */
    hold: `node -e "${connect}"`,
    /** The same, but it ignores SIGTERM. */
    holdStubbornly: `node -e "process.on('SIGTERM', () => {}); ${connect}"`,
    /** Starts the same in a session of its own, and exits. */
    daemonise: `node -e "require('child_process').spawn('node', ['-e', \\"${connect}\\"], { detached: true, stdio: 'ignore' }).unref()"`,
    /** Ends those that hold on, and makes later ones fail at once. */
    release,
    alive: () => sockets.size,
  };
}
