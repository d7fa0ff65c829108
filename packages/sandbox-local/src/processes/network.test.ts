import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { symlink } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { tempFolder } from '../../../../test/support/machine.js';
import { onPath } from '../../../../test/support/programs.js';
import { newSandbox, setUp, sh, withBubblewrap } from '../../test/fixtures.js';
import { checkBubblewrap } from '../index.js';
import { withReachableResolvers } from './network.js';

const get = async (sandbox, url: string) =>
  (
    await sh(
      sandbox,
      `node -e 'fetch("${url}").then((reply) => reply.text()).then(console.log, () => console.log("refused"))'`,
    )
  ).output.trim();

async function onLoopback(text: string) {
  const server = createServer((_request, response) => response.end(text));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

async function serve(sandbox, text: string) {
  const { host, port, url } = await sandbox.previewAddress();
  const command = `node -e 'require("http").createServer((_, reply) => reply.end("${text}")).listen(${port}, "${host}")'`;
  await sandbox.spawn(command, { kind: 'server', onOutput() {} });
  // A process's first fetch can hang on a connection that is dropped at once, as pasta does until the server listens.
  const ask = () => fetch(url, { signal: AbortSignal.timeout(1_000) }).then((reply) => reply.text(), String);
  await expect.poll(ask).toBe(text);
  return { url, inside: `http://127.0.0.1:${port}` };
}

describe.runIf(withBubblewrap)('under bubblewrap', () => {
  it("code reaches its own dev server, and neither the host's loopback nor another project's", async () => {
    const service = await onLoopback('private');
    const { create } = await setUp({});
    const [mine, theirs] = [await create(), await create()];
    await sh(mine, 'true');
    const [own, other] = [await serve(mine, 'mine'), await serve(theirs, 'theirs')];

    expect(await Promise.all([own.inside, service, other.url].map((url) => get(mine, url)))).toEqual([
      'mine',
      'refused',
      'refused',
    ]);
  });

  it("keeps a cloud's credential addresses to itself, for a bound socket too, and once pasta has started again", async () => {
    const ipv6 = existsSync('/proc/net/if_inet6') ? ['fd00:ec2::254', 'fd00:ec2::23'] : [];
    const addresses = ['169.254.169.254', '169.254.170.2', '169.254.170.23', ...ipv6];
    const targets = addresses.flatMap((address) => [address, `${address} oif eth0`]);
    const { sandbox } = await newSandbox({});
    // These only ask the kernel, and send nothing.
    async function localAmong(targets: string[]) {
      const { output } = await sh(sandbox, targets.map((target) => `ip -oneline route get ${target}`).join(';'));
      return targets.filter((_, index) => output.split('\n')[index].startsWith('local '));
    }

    expect((await sh(sandbox, 'ip route flush table local')).output).toMatch(/not permitted/);
    expect(await localAmong(targets)).toEqual(targets);
    await serve(sandbox, 'mine');
    expect(await localAmong(targets)).toEqual(targets);
    expect((await sh(sandbox, 'ip route get 169.254.169.253')).output).toMatch(/^169\.254\.169\.253 .*dev eth0/);
  });

  it('reaches a loopback port that the host names, as for a registry, and no other', async () => {
    const [registry, other] = [await onLoopback('packages'), await onLoopback('private')];
    const { sandbox } = await newSandbox({ env: { npm_config_registry: registry, NO_PROXY: other } });
    expect([await get(sandbox, registry), await get(sandbox, other)]).toEqual(['packages', 'refused']);
  });

  it("reaches a proxy on the host's loopback once a command needs it, and keeps its preview's address", async () => {
    const proxy = await onLoopback('proxy');
    const { root, sandbox: first } = await newSandbox({});
    await first.stop();
    vi.stubEnv('HTTP_PROXY', proxy);
    onTestFinished(() => void vi.unstubAllEnvs());
    const sandbox = await (await setUp({ root })).provider.connect(first.id);
    const { url } = await serve(sandbox, 'mine');

    expect(await get(sandbox, proxy)).toBe('proxy');
    await expect.poll(() => fetch(url).then((reply) => reply.text(), String)).toBe('mine');
  });

  it("reaches the host's loopback with network: 'host'", async () => {
    const { sandbox } = await newSandbox({ network: 'host' });
    expect(await get(sandbox, await onLoopback('shared'))).toBe('shared');
  });

  it('says what to install when pasta is missing', async () => {
    const folder = await tempFolder();
    for (const name of ['bwrap', 'unshare', 'nsenter', 'ip']) await symlink(onPath(name), join(folder, name));
    vi.stubEnv('PATH', folder);
    onTestFinished(() => void vi.unstubAllEnvs());

    await expect(checkBubblewrap()).rejects.toThrow(/apt install passt.*network: 'host'/);
    await expect(checkBubblewrap({ network: 'host' })).resolves.toBeUndefined();
  });
});

it.each([
  ['127.0.0.53', '169.254.1.53'],
  ['169.254.169.254', '169.254.1.53'],
  ['169.254.169.253', '169.254.169.253'],
  ['fd00:ec2::253', 'fd00:ec2::253'],
  ['169.254.20.10', '169.254.20.10'],
  ['10.0.0.2', '10.0.0.2'],
])('asks the resolver %s at %s', (hosts, own) => {
  expect(withReachableResolvers(`search lan\nnameserver ${hosts}\n`)).toBe(`search lan\nnameserver ${own}\n`);
});
