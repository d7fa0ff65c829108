import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { queueConformance } from '@buildloop/core/testing';
import { Redis } from 'ioredis';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { useRedis, withRedis } from '../../../test/support/redis.js';
import { command, openQueue, ownRedis } from '../test/helpers.js';
import { bullWorker } from './bull.js';
import { redisQueue } from './index.js';

const BOOKKEEPING = /:(id|meta|events|marker|stalled-check)$/;
const jobKeys = async (url: string, prefix: string) =>
  (await command(url, 'KEYS', `${prefix}:*`)).filter((key) => !BOOKKEEPING.test(key));

describe.runIf(withRedis)('redisQueue', () => {
  const shared = useRedis();
  const fresh = async () => ({ url: (await shared()).url, prefix: randomUUID() });

  const create = async (prefix: string) => redisQueue((await shared()).url, { prefix });
  for (const { name, run } of queueConformance(create, { shared: true })) it(name, run);

  it.each([
    [undefined, 4],
    [1, 1],
  ])('with concurrency %s, runs %i at once and leaves the rest in Redis', async (concurrency, most) => {
    const { url, prefix } = await fresh();
    const { queue, consume, started, finishOne } = openQueue(url, { prefix, concurrency });
    for (const id of 'abcdef') await queue.enqueue(id);
    consume({ hold: true });
    await expect.poll(() => started).toHaveLength(most);
    finishOne();
    await expect.poll(() => started).toHaveLength(most + 1);
    await sleep(100);
    expect(await command(url, 'LLEN', `${prefix}:runs:wait`)).toBe(5 - most);
  });

  it('connects only on first use, and with concurrency 0 takes no job', async () => {
    const { url } = await ownRedis();
    const { queue, consume, started } = openQueue(url, { concurrency: 0 });
    consume();
    await sleep(100);
    expect(await command(url, 'INFO', 'stats')).toContain('total_connections_received:1\r');
    await queue.enqueue('a');
    await sleep(100);
    expect(started).toEqual([]);
  });

  it('keeps one waiting job for a project, however many nodes queue it, and while another runs', async () => {
    const { url, prefix } = await fresh();
    const [worker, api] = [openQueue(url, { prefix, concurrency: 1 }), openQueue(url, { prefix })];
    worker.consume({ hold: true });
    await api.queue.enqueue('a');
    await expect.poll(() => worker.started).toEqual(['a']);
    await Promise.all([...'ab'.repeat(50)].flatMap((id) => [api.queue.enqueue(id), worker.queue.enqueue(id)]));
    expect(await command(url, 'LLEN', `${prefix}:runs:wait`)).toBe(2);
  });

  it('leaves nothing of finished and failed jobs, and few events, after a restart too', async () => {
    const { url, restart } = await ownRedis();
    const { queue, errors } = openQueue(url);
    await queue.enqueue('lost');
    await restart();
    let calls = 0;
    queue.consume(async () => {
      if (++calls % 2) throw new Error('Broken');
    });
    for (let index = 0; index < 300; index++) await queue.enqueue(String(index));
    await expect.poll(() => calls).toBe(300);
    expect(await jobKeys(url, 'buildloop')).toEqual([]);
    expect(await command(url, 'XLEN', 'buildloop:runs:events')).toBeLessThan(300);
    expect(errors).toMatchObject([{ code: 'queue_unavailable' }, { code: 'internal', cause: { message: 'Broken' } }]);
  });

  it('keeps prefixes and database numbers apart', async () => {
    const { url, prefix } = await fresh();
    const nodes = [openQueue(url, { prefix }), openQueue(`${url}/1`, { prefix }), openQueue(url, { prefix: 'other' })];
    for (const [index, { queue }] of nodes.entries()) for (const id of ['same', `${index}`]) await queue.enqueue(id);
    for (const [index, { consume, started }] of nodes.entries()) {
      consume();
      await expect.poll(() => started).toEqual(['same', `${index}`]);
    }
  });

  it('refuses a second worker, and a job once it is closed', async () => {
    const { url, prefix } = await fresh();
    const { queue, consume } = openQueue(url, { prefix });
    consume();
    expect(consume).toThrow('has a worker');
    await queue.close();
    await expect(queue.enqueue('a')).rejects.toMatchObject({ code: 'closed' });
  });

  it('puts back, at the front, a job that it was taking as it closed', async () => {
    const { url, prefix } = await fresh();
    const [leaving, next] = [openQueue(url, { prefix }), openQueue(url, { prefix })];
    for (const id of 'ab') await next.queue.enqueue(id);
    const send = Redis.prototype.sendCommand;
    const spy = vi.spyOn(Redis.prototype, 'sendCommand').mockImplementation(function (sent, ...rest) {
      if (sent.args.includes(`${prefix}:runs:1`)) void leaving.queue.close();
      return send.call(this, sent, ...rest);
    });
    onTestFinished(() => spy.mockRestore());
    leaving.consume();
    await expect.poll(() => command(url, 'GET', `${prefix}:runs:id`)).toBe('3');
    next.consume();
    await expect.poll(() => next.started).toEqual(['a', 'b']);
    expect(leaving.started).toEqual([]);
  });

  it('runs a job whose worker died while taking it', async () => {
    const { url, prefix } = await fresh();
    const { queue, consume, started } = openQueue(url, { prefix });
    await queue.enqueue('a');
    const dying = new Redis(url);
    await bullWorker(dying, prefix).getNextJob('token', { block: false });
    dying.disconnect();
    await queue.enqueue('a');
    consume();
    await expect.poll(() => started).toEqual(['a']);
    expect(await jobKeys(url, prefix)).toEqual([]);
  });

  it.each([[['wait']], [['wait', '1']]])('queues a project again after Redis has evicted %j', async (keys) => {
    const { url, prefix } = await fresh();
    const { queue, consume, started } = openQueue(url, { prefix });
    await queue.enqueue('a');
    expect(await command(url, 'DEL', ...keys.map((key) => `${prefix}:runs:${key}`))).toBe(keys.length);
    await queue.enqueue('a');
    consume();
    await expect.poll(() => started).toEqual(['a']);
    expect(await jobKeys(url, prefix)).toEqual([]);
  });

  it('skips a job whose data Redis has evicted, and queues its project again', async () => {
    const { url, prefix } = await fresh();
    const { queue, consume, started } = openQueue(url, { prefix });
    for (const id of 'ab') await queue.enqueue(id);
    expect(await command(url, 'DEL', `${prefix}:runs:1`)).toBe(1);
    consume();
    await expect.poll(() => started).toContain('b');
    await queue.enqueue('a');
    await expect.poll(() => started).toEqual(['b', 'a']);
    expect(await jobKeys(url, prefix)).toEqual([]);
  });

  it('logs in as a user who may use only its prefix', async () => {
    const { url } = await shared();
    await command(url, 'ACL', 'SETUSER', 'app', 'on', '>p@ss/', '~app:*', '+@all', '-@dangerous');
    const asUser = `redis://app:p%40ss%2F@${new URL(url).host}/2`;
    const { queue, consume, started, errors } = openQueue(asUser, { prefix: 'app' });
    consume();
    await queue.enqueue('a');
    await expect.poll(() => started).toEqual(['a']);
    expect(errors).toEqual([]);
    await expect(openQueue(asUser).queue.enqueue('a')).rejects.toThrow(/NOPERM.*start with the prefix/);
  });

  it.each([
    ['a wrong password', (url) => url.replace(/:[\w-]+@/, ':hunter2@'), 'Check the user name and password'],
    ['no password', (url) => url.replace(/:[\w-]+@/, ''), 'Check the user name and password'],
    ['a database that does not exist', (url) => `${url}/99`, 'Check the database number'],
  ])('explains %s', async (_, spoil, advice) => {
    const { url, prefix } = await fresh();
    const { queue, errors } = openQueue(spoil(url), { prefix });
    const error = await queue.enqueue('a').catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'queue_unavailable', retryable: false });
    expect(error.message).toContain(advice);
    expect(error.message).not.toContain('hunter2');
    expect(errors).toEqual([error]);
    expect(await jobKeys(url, prefix)).toEqual([]);
  });

  it('explains a full server', async () => {
    const { url } = await ownRedis();
    await command(url, 'CONFIG', 'SET', 'maxmemory', '1');
    const reason = { retryable: true, message: expect.stringContaining('raise maxmemory') };
    await expect(openQueue(url).queue.enqueue('a')).rejects.toMatchObject(reason);
  });

  it('throws while Redis is down or frozen, tells onError once, and works when it is back', async () => {
    const [down, frozen] = [await ownRedis(), await ownRedis()];
    const [neverReached, cutOff] = [openQueue(down.url), openQueue(frozen.url)];
    await down.stop();
    neverReached.consume();
    await cutOff.queue.enqueue('a');
    frozen.freeze();

    const reason = { code: 'queue_unavailable', retryable: true };
    const outcomes = await Promise.allSettled([neverReached.queue.enqueue('a'), cutOff.queue.enqueue('b')]);
    expect(outcomes).toMatchObject([{ reason }, { reason }]);
    expect(neverReached.errors).toMatchObject([{ ...reason, message: expect.stringContaining('ECONNREFUSED') }]);

    await Promise.all([neverReached.queue.enqueue('b'), down.start()]);
    await expect.poll(() => neverReached.started).toEqual(['b']);
  });

  it('after a restart, takes new jobs and lets one in progress finish', async () => {
    const { url, restart } = await ownRedis();
    const { queue, consume, started, finishOne } = openQueue(url, {
      concurrency: 2,
      onError: () => Promise.reject(new Error('The handler is broken too')),
    });
    consume({ hold: true });
    await queue.enqueue('a');
    await expect.poll(() => command(url, 'INFO', 'clients')).toContain('blocked_clients:1');
    await expect.poll(() => started).toEqual(['a']);
    await restart();

    for (const id of 'ab') await queue.enqueue(id);
    await expect.poll(() => started).toEqual(['a', 'a']);
    finishOne();
    await expect.poll(() => started).toEqual(['a', 'a', 'b']);
    expect(await jobKeys(url, 'buildloop')).toEqual([]);
  });
});
