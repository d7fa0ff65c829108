import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { busConformance } from '@buildloop/core/testing';
import { describe, expect, it } from 'vitest';
import { useRedis, withRedis } from '../../../test/support/redis.js';
import { appended, command, listen, openBus, ownRedis } from '../test/helpers.js';
import { redisBus } from './index.js';

describe.runIf(withRedis)('redisBus', () => {
  const shared = useRedis();
  const fresh = async () => ({ url: (await shared()).url, prefix: randomUUID() });

  const create = async (prefix: string) => redisBus((await shared()).url, { prefix });
  for (const { name, run } of busConformance(create, { shared: true })) it(name, run);

  it('connects on first use, shares one connection, and leaves a channel with its last listener', async () => {
    const { url } = await ownRedis();
    const { bus } = openBus(url);
    await sleep(100);
    expect(await command(url, 'INFO', 'stats')).toContain('total_connections_received:1\r');
    const [one, two] = await Promise.all([listen(bus), listen(bus), listen(bus, 'b')]);
    expect((await command(url, 'CLIENT', 'LIST')).match(/ sub=[1-9]/g)).toEqual([' sub=2']);
    one.unsubscribe();
    two.unsubscribe();
    await expect.poll(() => command(url, 'PUBSUB', 'CHANNELS')).toEqual(['buildloop:bus/0/b']);
  });

  it("sends a turn's messages for a project as one", async () => {
    const { url } = await ownRedis();
    const { bus } = openBus(url);
    const { received } = await listen(bus);
    for (let seq = 0; seq < 1_000; seq++) await bus.publish('a', appended(seq));
    await expect.poll(() => received).toHaveLength(1_000);
    expect(await command(url, 'INFO', 'commandstats')).toContain('cmdstat_publish:calls=1,');
  });

  it('keeps what is published over many turns while the first connection is being made', async () => {
    const { url, freeze, thaw } = await ownRedis();
    const { received } = await listen(openBus(url).bus);
    const { bus } = openBus(url);
    freeze();
    for (const seq of [1, 2, 3]) await sleep(10, bus.publish('a', appended(seq)));
    thaw();
    bus.publish('a', appended(4));
    await expect.poll(() => received).toEqual([1, 2, 3, 4]);
  });

  it('keeps prefixes and database numbers apart', async () => {
    const { url, prefix } = await fresh();
    const buses = [openBus(url, { prefix }), openBus(`${url}/1`, { prefix }), openBus(url, { prefix: `${prefix}:0` })];
    const listeners = await Promise.all(buses.map(({ bus }) => listen(bus)));
    for (const round of [0, 10])
      for (const [index, { bus }] of buses.entries()) {
        bus.publish('a', appended(round + index));
        await expect.poll(() => listeners[index].received).toEqual(round ? [index, round + index] : [index]);
      }
  });

  it('goes on after messages that are not JSON and a listener that throws, and reports them', async () => {
    const { url, prefix } = await fresh();
    const [from, to] = [openBus(url, { prefix }), openBus(url, { prefix })];
    await to.bus.subscribe('a', () => {
      throw new Error('Broken');
    });
    const { received } = await listen(to.bus);
    for (const junk of ['{', '', '7']) expect(await command(url, 'PUBLISH', `${prefix}:bus/0/a`, junk)).toBe(1);
    for (const message of [appended(1), { seq: 2n }, undefined, appended(3)]) from.bus.publish('a', message);
    await expect.poll(() => received).toEqual([1, 3]);
    expect(from.errors).toMatchObject([{ code: 'invalid_input' }]);
    expect(to.errors).toMatchObject([{ code: 'invalid_input' }, { code: 'internal', cause: { message: 'Broken' } }]);
  });

  it('reports a user who may not use its channels', async () => {
    const { url } = await shared();
    await command(url, 'ACL', 'SETUSER', 'app', 'on', '>secret', 'resetchannels', '&app:*', '+@all');
    const asUser = `redis://app:secret@${new URL(url).host}`;
    const [allowed, reader, writer] = [openBus(asUser, { prefix: 'app' }), openBus(asUser), openBus(asUser)];
    const { received } = await listen(allowed.bus);
    await listen(reader.bus);
    for (const { bus } of [allowed, writer]) bus.publish('a', appended(1));
    await expect.poll(() => received).toEqual([1]);
    for (const { errors } of [reader, writer])
      await expect.poll(() => errors).toMatchObject([{ message: expect.stringContaining('NOPERM') }]);
  });

  it('drops messages while Redis is down, and then has the subscriptions that are still wanted', async () => {
    const { url, stop, start } = await ownRedis();
    const { bus, errors } = openBus(url);
    const [before, leaves] = [await listen(bus), await listen(bus, 'left')];
    bus.publish('a', appended(1));
    await expect.poll(() => before.received).toEqual([1]);

    await stop();
    await expect.poll(() => errors).toHaveLength(1);
    bus.publish('a', appended(2));
    leaves.unsubscribe();
    const [during, neverReached] = [await listen(bus, 'b'), await listen(openBus(url).bus, 'c')];
    await start();

    const channels = async () => (await command(url, 'PUBSUB', 'CHANNELS')).map((name) => name.split('/')[2]).sort();
    await expect.poll(channels).toEqual(['a', 'b', 'c']);
    await expect
      .poll(() => {
        for (const id of 'abc') bus.publish(id, appended(3));
        return [before, during, neverReached].map(({ received }) => [...new Set(received)]);
      })
      .toEqual([[1, 3], [3], [3]]);
    expect(errors).toMatchObject([{ code: 'queue_unavailable', retryable: true }]);
  });

  it('holds a bounded backlog for a Redis that is not reading, and does not keep a subscriber waiting', async () => {
    const { url, freeze, thaw } = await ownRedis();
    const { bus, errors } = openBus(url);
    const { received } = await listen(bus);
    bus.publish('a', appended(0));
    await expect.poll(() => received).toEqual([0]);

    freeze();
    const text = 'x'.repeat(1_000_000);
    for (let seq = 1; seq <= 30; seq++) await nextTurn(bus.publish('a', { ...appended(seq), text }));
    const late = await listen(bus, 'b');
    thaw();
    await expect
      .poll(() => {
        for (const id of 'ab') bus.publish(id, appended(99));
        return [received.at(-1), late.received.at(-1)];
      })
      .toEqual([99, 99]);
    expect([...new Set(received)]).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 99]);
    expect(errors).toMatchObject([{ message: expect.stringContaining('being dropped') }]);
  });
});
