import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { has } from '../../../test/support/needs.js';
import { withRedis } from '../../../test/support/redis.js';
import { command, openQueue, ownRedis } from '../test/helpers.js';

function startNode(url: string, env = {}) {
  const script = fileURLToPath(new URL('../test/node.mjs', import.meta.url));
  const child = spawn(process.execPath, [script, url], { env });
  const closed = once(child, 'close');
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  return {
    says: (line: string) => expect.poll(() => output).toContain(`${line}\n`),
    kill: () => child.kill('SIGKILL') && closed,
    async endsQuietly() {
      child.stdin.end();
      expect(await closed).toEqual([0, null]);
      expect(output.replace(/^(ready|started \w+)\n/gm, '')).toBe('left: []\n');
    },
  };
}

describe.runIf(withRedis)('a process with a queue and a bus', () => {
  it('prints nothing and ends after close, whatever has become of Redis', async () => {
    async function during(fate?: 'stop' | 'freeze') {
      // BullMQ would warn of this policy.
      const redis = await ownRedis(() => ['--maxmemory-policy', 'allkeys-lru']);
      const node = startNode(redis.url);
      await openQueue(redis.url).queue.enqueue('a');
      await node.says('started a');
      await node.says('ready');
      if (fate) await redis[fate]();
      await node.endsQuietly();
    }
    async function before(fate?: 'stop' | 'freeze') {
      const redis = await ownRedis();
      if (fate) await redis[fate]();
      const node = startNode(fate ? redis.url : redis.url.replace('@', 'wrong@'));
      await node.says('ready');
      await node.endsQuietly();
    }
    // Together, since each spends its time waiting.
    await Promise.all([during(), during('stop'), during('freeze'), before(), before('stop'), before('freeze')]);
  });

  it('leaves no job behind when it is killed, and its project runs elsewhere', async () => {
    const { url } = await ownRedis();
    const node = startNode(url);
    const { queue, consume, started } = openQueue(url);
    await queue.enqueue('a');
    await node.says('started a');
    await node.kill();
    expect((await command(url, 'KEYS', '*')).filter((key) => /:(active|de:a|1)/.test(key))).toEqual([]);
    consume();
    await queue.enqueue('a');
    await expect.poll(() => started).toEqual(['a']);
  });

  it.runIf(has('OpenSSL', spawnSync('openssl', ['version']).status === 0))('uses TLS, and verifies it', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'buildloop-tls-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1';
    await promisify(execFile)('openssl', [...request.split(' '), '-keyout', key, '-out', cert]);
    const redis = await ownRedis((port) => [
      ...`--port 0 --tls-port ${port} --tls-auth-clients no`.split(' '),
      ...['--tls-key-file', key, '--tls-cert-file', cert],
    ]);
    const url = redis.url.replace('redis:', 'rediss:');

    const distrustful = openQueue(url);
    distrustful.consume();
    await expect.poll(() => distrustful.errors[0]?.message).toMatch(/self.signed certificate/);

    const [first, second] = [1, 2].map(() => startNode(url, { NODE_EXTRA_CA_CERTS: cert }));
    await first.endsQuietly();
    await second.says('started last');
  });
});
