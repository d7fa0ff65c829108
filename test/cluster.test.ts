import type { Entry, Message } from '@buildloop/core';
import type { ScriptedReply } from '@buildloop/core/testing';
import { describe, expect, it } from 'vitest';
import { command } from '../packages/queue-redis/test/helpers.js';
import { type ClusterNode, startCluster } from './support/cluster.js';
import { usePostgres, withPostgres } from './support/postgres.js';
import { bash, edit, write } from './support/real-project.js';
import { withRedis } from './support/redis.js';
import { tappedClient } from './support/tapped-client.js';

type Cluster = Awaited<ReturnType<typeof startCluster>>;
type User = ReturnType<typeof tappedClient>;

/** The edit and the append would show if a step were applied twice, and the id if projects were mixed up. */
const stepsOf = (projectId: string): ScriptedReply[] => [
  { text: 'First the menu.', calls: [write('menu.txt', `${projectId}: soup\n`)] },
  { calls: [bash('echo one >> tally.txt')] },
  { calls: [edit('menu.txt', 'soup', 'soup, bread'), write('hours.txt', 'Open from noon.\n'.repeat(10))] },
  { text: 'The menu is ready.' },
];

/** Read from the request alone, so that any worker can go on. An interrupted command is made again. */
function placeOf(messages: Message[]) {
  const results = messages.flatMap((message) => (message.role === 'tool' ? message.content : []));
  const replies = messages.filter(({ role }) => role === 'assistant').length;
  return {
    projectId: /Build ([\w-]+)\./.exec(JSON.stringify(messages[0]))?.[1] ?? '',
    step: replies - results.filter(({ output }) => output.startsWith('Interrupted')).length,
    results,
  };
}

const only = <Type extends Entry['type']>(log: Entry[], type: Type) =>
  log.filter((entry): entry is Extract<Entry, { type: Type }> => entry.type === type);
const countFrom = (first: number, length: number) => Array.from({ length }, (_, index) => first + index);
const portsOf = (...apis: ClusterNode[]) => apis.map(({ port }) => port as number);
const until = (condition: () => unknown) => expect.poll(condition, { timeout: 150_000, interval: 20 }).toBeTruthy();
const never = new Promise<never>(() => {});

/** For when no worker is left to add to the log. */
async function expectWholeLog({ logOf }: Cluster, user: User): Promise<Entry[]> {
  const { projectId, connections } = user;
  const log = await logOf(projectId);
  await expect.poll(() => user.entries().at(-1)?.seq, { message: projectId }).toBe(log.length);
  await user.leave();
  const numbered = (entries: Entry[]) => entries.map(({ seq, type }) => `${seq} ${type}`);
  expect(numbered(user.entries()), projectId).toEqual(numbered(log));
  for (const { after, seqs } of connections)
    expect(seqs, `${projectId} on the wire`).toEqual(countFrom(after + 1, seqs.length));
  expect(connections.flatMap(({ seqs }) => seqs).at(-1), `${projectId} on the wire`).toBe(log.length);
  return log;
}

describe.runIf(withPostgres && withRedis)('two API processes and two workers', { timeout: 400_000 }, () => {
  const postgres = usePostgres();

  it('finish 50 builds once each, and give each client its whole log, as a worker, an API node and Redis die', async () => {
    const calls: { projectId: string; step: number; node: string }[] = [];
    let trap: ((call: (typeof calls)[number]) => boolean) | undefined;
    const cluster = await startCluster(await postgres.newDatabase(), 3, (messages, { name }) => {
      const { projectId, step } = placeOf(messages);
      const call = { projectId, step, node: name };
      calls.push(call);
      return trap?.(call) ? never : stepsOf(projectId)[step];
    });
    const { apis, workers, redis, logOf } = cluster;
    const users = countFrom(0, 50).map((index) =>
      tappedClient(
        `cafe-${index}`,
        index % 2 ? 'websocket' : 'sse',
        index % 4 < 2 ? portsOf(apis[0], apis[1]) : portsOf(apis[1], apis[0]),
      ),
    );
    const finished = () => users.filter((user) => user.saw('run_finished')).length;
    const sendAll = (some: User[]) => Promise.all(some.map((user) => user.send()));
    const accepted = await sendAll(users.slice(0, 38));

    // One of the worker's runs is held in its third model call. Its others are wherever they have got to.
    await until(() => finished() >= 4);
    const orphanId = await new Promise<string>((resolve) => {
      trap = ({ projectId, step, node }) => {
        if (node !== workers[0].name || step !== 2) return false;
        resolve(projectId);
        return true;
      };
    });
    await workers[0].kill();

    // The API node dies as soon as one of six more prompts is accepted, while the rest are on their way.
    await until(() => finished() >= 12);
    const sending = users.slice(38, 44).map((user) => user.send());
    await Promise.race(sending);
    await apis[0].kill();
    const cut = users.filter(
      (user) => user.connections[0].port === apis[0].port && user.saw('run_started') && !user.saw('run_finished'),
    );
    accepted.push(...(await Promise.all(sending)));

    // Redis loses its waiting jobs, and the last six prompts come while it is down.
    await until(() => finished() >= 22);
    const lostJobs = await command(redis.url, 'LLEN', 'buildloop:runs:wait');
    await redis.stop();
    const sendingToNoQueue = sendAll(users.slice(44));
    await until(() => users.every((user) => user.saw('run_started')));
    const logsInOutage = await Promise.all(users.map(({ projectId }) => logOf(projectId)));
    await redis.start();
    accepted.push(...(await sendingToNoQueue));

    await until(() => finished() === users.length);
    await workers[1].stop();

    for (const [index, user] of users.entries()) {
      const { projectId } = user;
      const { runId } = accepted[index];
      const log = await expectWholeLog(cluster, user);
      expect(only(log, 'run_started'), projectId).toMatchObject([{ runId }]);
      expect(only(log, 'run_finished'), projectId).toMatchObject([
        { runId, status: 'completed', changedFiles: ['hours.txt', 'menu.txt', 'tally.txt'] },
      ]);
      expect(await Promise.all(['menu.txt', 'tally.txt', 'hours.txt'].map(user.read))).toEqual([
        `${projectId}: soup, bread\n`,
        'one\n',
        'Open from noon.\n'.repeat(10),
      ]);
      const ids = (entries: { callId: string }[]) => entries.map(({ callId }) => callId).sort();
      expect(ids(only(log, 'tool_result')), projectId).toEqual(ids(only(log, 'tool_call')));
      // The log would not show a second worker that did the same work and was refused its writes.
      const steps = calls.filter((call) => call.projectId === projectId).map(({ step }) => step);
      if (only(log, 'run_resumed').length === 0) expect(steps, projectId).toEqual([0, 1, 2, 3]);
    }

    // Each fault struck work in flight.
    expect(only(await logOf(orphanId), 'run_resumed')).toMatchObject([{ crashed: true }]);
    expect(calls.filter(({ projectId }) => projectId === orphanId).map(({ node, step }) => `${node} ${step}`)).toEqual([
      ...['worker-1 0', 'worker-1 1', 'worker-1 2'],
      ...['worker-2 2', 'worker-2 3'],
    ]);
    expect(new Set(cut.map(({ transport }) => transport))).toEqual(new Set(['sse', 'websocket']));
    for (const { connections } of cut) {
      expect(connections.at(-1)?.port).toBe(apis[1].port);
      expect(connections.at(-1)?.after).toBeGreaterThan(0);
    }
    expect(lostJobs).toBeGreaterThan(0);
    expect(logsInOutage.slice(0, 44).filter((log) => log.length === 1)).not.toEqual([]);
    expect(new Set(cluster.faults.map(({ code }) => code))).toEqual(new Set(['queue_unavailable']));
    // Readers poll the store for entries, so only deltas show that the bus came back.
    for (const transport of ['sse', 'websocket'])
      expect(users.slice(44).some((user) => user.transport === transport && user.saw('text'))).toBe(true);

    await apis[1].stop();
    await expect.poll(cluster.devServersAlive).toBe(0);
  });

  it('take an answer or an abort on any node, and keep no worker for a question', async () => {
    const stalled = new Set<string>();
    const cluster = await startCluster(await postgres.newDatabase(), 1, (messages) => {
      const { projectId, step, results } = placeOf(messages);
      if (projectId.startsWith('stalling')) return stalled.add(projectId) && never;
      if (step === 0) return { calls: [{ name: 'ask_user', input: { question: 'Which soup?' } }] };
      return step === 1 ? { calls: [write('menu.txt', results[0].output)] } : { text: 'The menu is ready.' };
    });
    const { apis, workers } = cluster;
    const follow = (id: string, transport: User['transport']) => tappedClient(id, transport, portsOf(apis[0]));
    const asking = [follow('asking-1', 'sse'), follow('asking-2', 'websocket')];
    const stalling = [follow('stalling-1', 'sse'), follow('stalling-2', 'websocket')];
    const { client: elsewhere } = tappedClient('unused', 'sse', portsOf(apis[1]));

    await Promise.all(asking.map((user) => user.send()));
    await until(() => asking.every((user) => user.saw('run_parked')));
    // There are two slots in all, so both are free.
    await Promise.all(stalling.map((user) => user.send()));
    await until(() => stalled.size === 2);

    for (const { projectId, entries } of asking) {
      const [{ questionId }] = only(entries(), 'question');
      await elsewhere.answer({ projectId, questionId, answer: `Leek for ${projectId}` });
    }
    for (const { projectId } of stalling) expect(await elsewhere.abort(projectId)).toBe(true);
    await until(() => [...asking, ...stalling].every((user) => user.saw('run_finished')));
    await Promise.all(workers.map((worker) => worker.stop()));

    for (const user of asking) {
      expect(only(await expectWholeLog(cluster, user), 'run_finished')).toMatchObject([{ status: 'completed' }]);
      expect(await user.read('menu.txt')).toContain(`Leek for ${user.projectId}`);
    }
    for (const user of stalling)
      expect(only(await expectWholeLog(cluster, user), 'run_finished')).toMatchObject([{ status: 'aborted' }]);
    expect(cluster.faults).toEqual([]);
    await Promise.all(apis.map((api) => api.stop()));
    await expect.poll(cluster.devServersAlive).toBe(0);
  });
});
