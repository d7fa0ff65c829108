import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { Tunnels } from './tunnels.js';

it('a port takes connections as soon as it is added, however slowly its program starts', async () => {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const tunnels = new Tunnels(async (args) => {
    const child = spawn('sh', ['-c', 'sleep 0.5; exec "$0" "$@"', process.execPath, ...args]);
    return { input: child.stdin, output: child.stdout, ended: once(child, 'close') };
  });
  onTestFinished(() => tunnels.close());

  await Promise.race([tunnels.add(port), tunnels.add(port)]);

  // Here the program shares the test's network, so a connection would lead back to the program itself.
  await expect(once(probe.listen(port, '127.0.0.1'), 'listening')).rejects.toMatchObject({ code: 'EADDRINUSE' });
});
