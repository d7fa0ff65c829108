import { expect, it } from 'vitest';
import { call, runLoop } from '../test/calls.js';
import { FINISH, standInModel } from '../test/stand-in-model.js';
import { fromAiSdk } from './index.js';

const contentOf = async (...parts) => (await call(fromAiSdk(standInModel([...parts, FINISH])))).parts.slice(0, -1);
const start = { type: 'tool-input-start', id: 'c', toolName: 'save' };
const delta = { type: 'tool-input-delta', id: 'c', delta: '{}' };
const whole = { type: 'tool-call', toolCallId: 'c', toolName: 'save', input: '{}' };

it.each([
  ['parts that it does not know', [{ type: 'ping' }, { type: 'source' }, { type: 'from-a-later-release' }]],
  ['a streamed call that the provider runs', [{ ...start, providerExecuted: true }, delta, whole]],
  ['a whole call that the provider runs', [{ ...whole, providerExecuted: true }]],
])('leaves out %s', async (_what, parts) => {
  const text = { type: 'text-delta', id: 't', delta: 'Hello.' };
  expect(await contentOf(...parts, text)).toMatchObject([{ type: 'text', delta: 'Hello.' }]);
});

it('does not pass on input deltas that are not JSON', async () => {
  const parts = await contentOf({ ...start, inputEncoding: 'text' }, delta, whole);
  expect(parts.map(({ type }) => type)).toEqual(['tool_input_start', 'tool_call']);
});

it("gathers a call's metadata from all its parts, and later values win", async () => {
  const parts = await contentOf(
    { ...start, providerMetadata: { vendor: { kept: 1, replaced: 1 } } },
    { type: 'tool-input-end', id: 'c', providerMetadata: { vendor: { replaced: 2 } } },
    { ...whole, providerMetadata: { vendor: { kept: undefined, added: 3 } } },
  );
  expect(parts.at(-1).metadata).toEqual({ vendor: { kept: 1, replaced: 2, added: 3 } });
});

it('keeps apart blocks that use the same id', async () => {
  const block = (kind: string, text: string) => [
    { type: `${kind}-start`, id: '0' },
    { type: `${kind}-delta`, id: '0', delta: text },
    { type: `${kind}-end`, id: '0' },
  ];
  const parts = [...block('reasoning', 'One'), ...block('text', 'Two'), ...block('reasoning', 'Three'), FINISH];
  const { history } = await runLoop(fromAiSdk(standInModel(parts)));
  expect(history[1].content.map(({ text }) => text)).toEqual(['One', 'Two', 'Three']);
});
