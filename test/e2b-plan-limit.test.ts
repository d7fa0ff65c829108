import { defineTool, memoryStore, Orchestrator, type OrchestratorOptions } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { e2bSandbox } from '@buildloop/sandbox-e2b';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { plainType, useProviders } from '../packages/sandbox-e2b/test/fixtures.js';
import { withStandIn } from '../packages/sandbox-e2b/test/use-stand-in.js';
import { bash, write } from './support/real-project.js';

const DONE = { text: 'Done.' };
const HOLD = { calls: [{ name: 'hold' }] };
const FULL = {
  code: 'sandbox_unavailable',
  message: expect.stringMatching(
    /concurrent E2B sandboxes \(\d\).*has no idle sandbox that it can pause.*raise the limit/,
  ),
};

describe.runIf(withStandIn)('a full account on the stand-in for E2B', { timeout: 120_000 }, () => {
  const { standIn } = useProviders();

  /** An orchestrator whose `hold` tool keeps a run going until `release` is called. */
  async function node(steps: Parameters<typeof scriptedModel>[0], options: Partial<OrchestratorOptions> = {}) {
    const { store = memoryStore() } = options;
    const errors: unknown[] = [];
    const held: (() => void)[] = [];
    const hold = defineTool({
      name: 'hold',
      description: 'Waits.',
      input: z.object({}),
      execute: () => new Promise<string>((resolve) => held.push(() => resolve('ok'))),
    });
    const builder = new Orchestrator({
      models: { default: scriptedModel(steps) },
      sandbox: e2bSandbox(standIn.options),
      projectTypes: [await plainType()],
      tools: [hold],
      checks: false,
      onError: (error) => errors.push(error),
      store,
      ...options,
    });
    onTestFinished(() => builder.close());
    const send = (projectId: string) => builder.send({ projectId, prompt: 'Go', type: 'plain' });
    const machineOf = async (id: string) => standIn.machineOf((await store.getProject(id))?.sandboxId as string);
    return {
      builder,
      errors,
      send,
      machineOf,
      states: (...ids: string[]) => Promise.all(ids.map(async (id) => (await machineOf(id)).state)),
      async build(projectId: string) {
        expect((await (await send(projectId)).result).error).toBeUndefined();
      },
      async hold(projectId: string) {
        const { result } = await send(projectId);
        const release = await vi.waitUntil(() => held.shift(), { timeout: 30_000 });
        return () => {
          release();
          return result;
        };
      },
    };
  }

  it('pauses the preview that has been idle longest, for a new sandbox and for a paused one', async () => {
    standIn.allow(2);
    const { builder, build, states, errors } = await node([DONE, { calls: [write('index.html', 'Of b')] }, DONE, DONE]);
    await build('a');
    await build('b');
    await builder.projects.openPreview('a');

    await build('c');
    expect(await states('a', 'b', 'c')).toEqual(['running', 'paused', 'running']);
    expect(await builder.projects.history('b', { types: ['preview_stopped'] })).toHaveLength(1);

    const { url } = await builder.projects.openPreview('b');
    expect(await (await fetch(url)).text()).toBe('Of b');
    expect([await states('a', 'b', 'c'), errors]).toEqual([['paused', 'running', 'running'], []]);
  });

  it('pauses one for each of several runs that start at once', async () => {
    standIn.allow(3);
    const { build, states, errors } = await node(Array(5).fill(DONE));
    for (const id of ['a', 'b', 'c']) await build(id);

    await Promise.all(['d', 'e'].map(build));
    expect([await states('a', 'b', 'c'), errors]).toEqual([['paused', 'paused', 'running'], []]);
  });

  it('pauses no run in progress, says why there is no room, and has some when the run has ended', async () => {
    standIn.allow(1);
    const { build, hold, send, states } = await node([HOLD, DONE, DONE]);
    const release = await hold('a');

    expect(await (await send('b')).result).toMatchObject({ status: 'failed', error: FULL });
    expect([await states('a'), (await release()).status]).toEqual([['running'], 'completed']);
    await build('b');
  });

  it('leaves alone a project that is idle here while another process runs it or serves its preview', async () => {
    standIn.allow(1);
    const store = memoryStore();
    const here = await node([DONE], { store });
    await here.build('a');
    // The run there waits before it takes over the dev server, which is still this process's.
    let goOn: ((text: string) => void) | undefined;
    const there = await node([DONE], { store, instructions: () => new Promise((resolve) => (goOn = resolve)) });
    const run = await there.send('a');
    await vi.waitUntil(() => goOn, { timeout: 30_000 });

    expect((await (await here.send('b')).result).error).toEqual(FULL);
    goOn?.('Be brief.');
    expect((await run.result).status).toBe('completed');
    expect((await (await here.send('b')).result).error).toEqual(FULL);
    // The other process would soon undo a pause, so the sandbox's state proves nothing.
    expect(standIn.calls).not.toContain(`POST /sandboxes/${standIn.alive()[0]}/pause`);
  });

  it('pauses a project that waits for an answer, and resumes it for the answer', async () => {
    standIn.allow(1);
    const ask = { calls: [{ name: 'ask_user', input: { question: 'Which colour?' } }] };
    const { builder, build, send, states } = await node([ask, DONE, DONE]);
    const run = await send('a');
    let questionId = '';
    for await (const event of run) {
      if (event.type === 'question') ({ questionId } = event);
      if (event.type === 'run_parked') break;
    }

    await build('b');
    await builder.answer({ projectId: 'a', questionId, answer: 'Green' });
    expect([(await run.result).status, await states('a', 'b')]).toEqual(['completed', ['running', 'paused']]);
  });

  it('pauses a sandbox whose dev server never started', async () => {
    standIn.allow(1);
    const projectTypes = [{ ...(await plainType()), devCommand: 'exit 1' }];
    const { build, states } = await node([DONE, DONE], { projectTypes });
    await build('a');
    await build('b');
    expect(await states('a', 'b')).toEqual(['paused', 'running']);
  });

  it('makes room for a run whose sandbox E2B paused, and whose place was taken', async () => {
    standIn.allow(2);
    const { build, hold, machineOf, states, errors } = await node([DONE, HOLD, { calls: [bash('touch made')] }, DONE]);
    await build('a');
    const release = await hold('b');
    standIn.limits.running = 1;
    await (await machineOf('b')).pause();

    expect(await release()).toMatchObject({ status: 'completed', changedFiles: ['made'] });
    expect([await states('a', 'b'), errors]).toEqual([['paused', 'running'], []]);
  });

  it('does not pause one idle preview to wake another', async () => {
    standIn.allow(2);
    const { builder, build, machineOf, states } = await node([DONE, DONE]);
    await build('a');
    await build('b');
    standIn.limits.running = 1;
    await (await machineOf('b')).pause();

    await expect
      .poll(() => builder.projects.history('b', { types: ['preview_failed'] }), { timeout: 30_000 })
      .toHaveLength(1);
    expect(await states('a', 'b')).toEqual(['running', 'paused']);
    await builder.projects.openPreview('b');
    expect(await states('a', 'b')).toEqual(['paused', 'running']);
  });

  it('removes the paused sandbox of a deleted project', async () => {
    standIn.allow(1);
    const { builder, build, machineOf, errors } = await node([DONE, DONE]);
    await build('a');
    await build('b');
    const machine = await machineOf('a');

    await builder.projects.delete('a');
    expect([machine.state, errors]).toEqual(['gone', []]);
  });

  it('gives up a sandbox of the warm pool before a preview', async () => {
    standIn.allow(1);
    const { builder, build, states, errors } = await node([DONE, DONE], { warmPool: { plain: 2 } });
    // The pool asks for its second once its first is ready.
    await expect.poll(() => errors, { timeout: 30_000 }).toMatchObject([FULL]);
    standIn.limits.running = 2;

    for (const projectId of ['a', 'b']) {
      // A project with files of its own takes nothing from the pool.
      await builder.projects.create({ projectId, type: 'plain', files: { 'index.html': projectId } });
      await build(projectId);
    }
    expect([await states('a', 'b'), standIn.alive().length]).toEqual([['running', 'running'], 2]);
  });
});
