import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { creditGate, type Gate } from '@buildloop/core';
import { createClient } from '@buildloop/core/client';
import { memorySandbox, type ScriptedStep, scriptedModel } from '@buildloop/core/testing';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createApp } from './app.js';

vi.mock(import('@buildloop/core'), async (original) => {
  const core = await original();
  return { ...core, creditGate: vi.fn(core.creditGate) };
});

const projectId = 'luigi:site';
const IMPORT_MENU = { calls: [{ name: 'import_menu' }], usage: { costUsd: 0 } };

async function start(steps: ScriptedStep[]) {
  const luigi = { id: 'luigi', token: 'l', creditUsd: 1, menu: [{ dish: 'Margherita', price: 9 }] };
  const mei = { id: 'mei', token: 'm', creditUsd: 1, menu: [{ dish: 'Dumplings', price: 7 }] };
  const model = scriptedModel(steps);
  const { app, builder } = createApp([luigi, mei], { models: { default: model }, sandbox: memorySandbox() });
  const server = app.listen(0, '127.0.0.1');
  onTestFinished(() => builder.close().finally(() => server.close()));
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/vibe`;
  const client = createClient({ url, token: luigi.token });

  async function build(prompt: string) {
    const { seq } = await client.send({ projectId, prompt });
    for await (const event of client.events(projectId, { after: seq })) if (event.type === 'run_finished') return event;
  }
  return { luigi, model, client, build };
}

it("imports the restaurant's menu, and charges for the run", async () => {
  const { luigi, model, client, build } = await start([IMPORT_MENU, { text: 'Done.', usage: { costUsd: 0.25 } }]);
  expect(await build('A menu')).toMatchObject({ status: 'completed', changedFiles: ['src/menu.json'] });
  expect(JSON.parse(new TextDecoder().decode(await client.files.read(projectId, 'src/menu.json')))).toEqual(luigi.menu);
  expect(luigi.creditUsd).toBe(0.75);
  model.assertDone();
});

it("keeps a restaurant from another's menu and projects", async () => {
  const { client, build } = await start([
    { calls: [{ name: 'import_menu', input: { restaurant: 'mei' } }] },
    { text: 'Done.' },
  ]);
  await build("Use Mei's menu");
  expect(new TextDecoder().decode(await client.files.read(projectId, 'src/menu.json'))).not.toContain('Dumplings');
  await expect(client.send({ projectId: 'mei:site', prompt: 'A menu' })).rejects.toMatchObject({ code: 'forbidden' });
});

it('charges for a model with no price by its tokens', async () => {
  const { luigi, build } = await start([{ text: 'Done.', usage: { inputTokens: 9_000, outputTokens: 1_000 } }]);
  await build('A menu');
  expect(luigi.creditUsd).toBeCloseTo(0.75);
});

it('debits a call once, however often it is reported', async () => {
  const { luigi, build } = await start([{ text: 'Done.', usage: { costUsd: 0.25 } }]);
  const charge = vi.spyOn(vi.mocked(creditGate).mock.results.at(-1)?.value as Required<Gate>, 'charge');
  await build('A menu');
  for (const [spend] of [...charge.mock.calls]) await charge(spend);
  expect([charge.mock.calls.length, luigi.creditUsd]).toEqual([2, 0.75]);
});

it('stops in mid-run when the credit is gone, and goes on after a top-up', async () => {
  const { luigi, model, build } = await start([{ ...IMPORT_MENU, usage: { costUsd: 1 } }, { text: 'Done.' }]);
  expect(await build('A menu')).toMatchObject({ status: 'blocked', error: { code: 'no_credit' } });
  luigi.creditUsd = 5;
  expect(await build('Go on')).toMatchObject({ status: 'completed' });
  model.assertDone();
});
