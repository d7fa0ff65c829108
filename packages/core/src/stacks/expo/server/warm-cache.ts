// Serves a project just long enough to bundle it once. No other way fills the same cache entries.
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

setTimeout(() => process.exit(1), 180_000);
const probe = createServer().listen(0, '127.0.0.1', () => {
  const { port } = probe.address() as AddressInfo;
  const get = (path: string): Promise<string> =>
    fetch(`http://127.0.0.1:${port}${path}`).then(
      (reply) => reply.text(),
      () => '',
    );
  probe.close(async () => {
    Object.assign(process.env, { HOST: '127.0.0.1', PORT: port });
    await import('./start.js');
    for (; ; await sleep(200)) {
      const bundle = /<script src="([^"]+)"/.exec(await get('/'))?.[1];
      if (bundle) await get(bundle).then(() => process.exit(0));
    }
  });
});
