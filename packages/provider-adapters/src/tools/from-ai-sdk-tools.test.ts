import { anthropic } from '@ai-sdk/anthropic';
import { lazySchema } from '@ai-sdk/provider-utils';
import { AgentLoop, ToolRegistry } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import { dynamicTool, jsonSchema, tool, zodSchema } from 'ai';
import { jsonSchema as jsonSchema6, tool as tool6 } from 'sdk6';
import * as v from 'valibot';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { next, scriptedBuilder } from '../../test/builders.js';
import { callTool, namesOf, PNG } from '../../test/tool-calls.js';
import { fromAiSdkTools } from './index.js';

const nothing = z.object({});
const trip = z.object({ city: z.string(), stops: z.array(z.object({ days: z.number() })) });
const tripJson = {
  type: 'object',
  properties: {
    city: { type: 'string' },
    stops: { type: 'array', items: { type: 'object', properties: { days: { type: 'number' } } } },
  },
  required: ['city', 'stops'],
  additionalProperties: false,
};
const only = (definition, options?) =>
  fromAiSdkTools({ one: tool({ inputSchema: nothing, execute: () => 'ok', ...definition }) }, options);

describe.each([
  ['zod 4', trip],
  ['zod 3', z3.object({ city: z3.string(), stops: z3.array(z3.object({ days: z3.number() })) })],
  ['Valibot', toStandardJsonSchema(v.object({ city: v.string(), stops: v.array(v.object({ days: v.number() })) }))],
  ['a lazy schema', lazySchema(() => zodSchema(trip))],
  ['jsonSchema()', jsonSchema(tripJson)],
  ['jsonSchema() of a function', jsonSchema(() => tripJson)],
  ["AI SDK 6's jsonSchema()", jsonSchema6(tripJson)],
])('with %s', (_name, inputSchema) => {
  const tools = () => only({ inputSchema, execute: (input) => input });

  it('shows the model the schema', () => {
    const { inputSchema: shown } = tools()[0].spec;
    expect(shown).toMatchObject({ type: 'object', properties: tripJson.properties, required: ['city', 'stops'] });
    expect(shown).not.toHaveProperty('$schema');
  });

  it('names each wrong field, and does not repeat the input', async () => {
    const { output, isError } = await callTool(tools(), 'one', { stops: [{ days: true, note: 'a long text' }] });
    expect(isError).toBe(true);
    expect(output.split('\n')).toEqual([
      'Invalid input for one:',
      expect.stringContaining('city'),
      expect.stringMatching(/^stops\.0\.days: .*number/),
      'Call it again. one takes city, stops.',
    ]);
    expect(output).not.toContain('a long text');
  });

  it('fixes values that the model sent as JSON text', async () => {
    const { output } = await callTool(tools(), 'one', { city: '12', stops: '[{"days":"2"}]' });
    expect(JSON.parse(output)).toEqual({ city: '12', stops: [{ days: 2 }] });
  });
});

describe('input', () => {
  it("has the schema's defaults and transforms", async () => {
    const inputSchema = z.object({ word: z.string().transform((word) => `${word}!`), times: z.number().default(2) });
    const tools = only({ inputSchema, execute: ({ word, times }) => word.repeat(times) });
    expect((await callTool(tools, 'one', { word: 'a' })).output).toBe('a!a!');
  });

  it("is refused in the words of jsonSchema()'s own validator", async () => {
    const validate = () => ({ success: false, error: new Error('No trips in May') });
    const { output } = await callTool(only({ inputSchema: jsonSchema(tripJson, { validate }) }), 'one');
    expect(output).toContain('\nNo trips in May\n');
  });

  it('is left to the tool when its JSON Schema cannot be followed', async () => {
    const inputSchema = jsonSchema({ type: 'object', properties: { id: { type: 'string', pattern: '(?P<n>a)' } } });
    expect(await callTool(only({ inputSchema }), 'one', { id: 'a' })).toMatchObject({ output: 'ok', isError: false });
  });
});

describe('execute', () => {
  it('gets the call id, the signal and its context, after the input hooks', async () => {
    const order: string[] = [];
    const execute = vi.fn(() => order.join());
    const definition = {
      description: ({ context }) => `Looks in ${context.region}.`,
      contextSchema: z.object({ region: z.string() }),
      inputExamples: [{ input: {} }],
      onInputStart: () => order.push('start'),
      onInputAvailable: () => order.push('available'),
      execute,
    };
    const tools = only(definition, { toolsContext: { one: { region: 'Wales' } } });
    const { signal } = new AbortController();
    expect((await callTool(tools, 'one', {}, { signal })).output).toBe('start,available');
    expect(execute.mock.calls[0][1]).toMatchObject({ toolCallId: 'call1', context: { region: 'Wales' } });
    expect(execute.mock.calls[0][1].abortSignal).toBe(signal);
    expect(tools[0].spec.description).toBe('Looks in Wales.\nExample input: {}');
  });

  it('does not show a context that is wrong', async () => {
    const tools = only({ contextSchema: z.object({ key: z.number() }) }, { toolsContext: { one: { key: 'hush' } } });
    const { output, isError } = await callTool(tools, 'one');
    expect([isError, output.includes('toolsContext'), output.includes('hush')]).toEqual([true, true, false]);
  });

  it('streams its values as progress, and ends with the last', async () => {
    async function* execute() {
      yield* ['Sea', 'Searching', { found: 2 }];
    }
    expect(await callTool(only({ execute }), 'one')).toMatchObject({
      progress: 'Searching\n{"found":2}',
      output: '{"found":2}',
    });
  });

  it('is ended on abort, even if it streams for ever', async () => {
    const controller = new AbortController();
    let hasEnded = false;
    async function* execute() {
      try {
        while (true) yield 'more';
      } finally {
        hasEnded = true;
      }
    }
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    expect((await callTool(only({ execute }), 'one', {}, options)).isError).toBe(true);
    expect(hasEnded).toBe(true);
  });

  it('fails with what it throws', async () => {
    const tools = only({ execute: () => Promise.reject(new Error('No such city')) });
    expect(await callTool(tools, 'one')).toMatchObject({ output: 'No such city', isError: true });
  });

  it('works for dynamic tools and those of AI SDK 6', async () => {
    const tools = fromAiSdkTools(
      {
        dynamic: dynamicTool({ inputSchema: nothing, execute: () => undefined }),
        older: tool6({
          inputSchema: nothing,
          execute: (_input, options) => options.experimental_context,
          toModelOutput: ({ output }) => ({ type: 'text', value: `got ${output}` }),
        }),
      },
      { toolsContext: { older: 'it' } },
    );
    expect((await callTool(tools, 'dynamic')).output).toBe('null');
    expect((await callTool(tools, 'older')).output).toBe('got it');
  });
});

describe('toModelOutput', () => {
  const shown = (output) => callTool(only({ toModelOutput: async () => output }), 'one');
  const content = (...value) => shown({ type: 'content', value });

  it.each([
    [{ type: 'text', value: 'short' }, 'short', false],
    [{ type: 'json', value: { a: 1 } }, '{"a":1}', false],
    [{ type: 'error-text', value: 'bad' }, 'bad', true],
    [{ type: 'error-json', value: { code: 4 } }, '{"code":4}', true],
    [{ type: 'execution-denied', reason: 'Not today' }, 'Not today', true],
  ])('gives %j', async (given, output, isError) => {
    expect(await shown(given)).toMatchObject({ output, isError });
  });

  it.each([
    ['base64', { type: 'file', mediaType: 'image/png', data: { type: 'data', data: PNG } }],
    ['bytes', { type: 'file', mediaType: 'image/png', data: { type: 'data', data: Buffer.from(PNG, 'base64') } }],
    ['image-data', { type: 'image-data', mediaType: 'image/png', data: PNG }],
    ['a data: URL', { type: 'image-url', url: `data:image/png;base64,${PNG}` }],
  ])('shows an image given as %s', async (_name, part) => {
    expect(await content({ type: 'text', text: 'A chart' }, part)).toMatchObject({
      output: 'A chart\n[Image 1]',
      images: [{ type: 'image', mediaType: 'image/png', data: PNG }],
    });
  });

  it('names what the model cannot be shown', async () => {
    const { output, images, isError } = await content(
      { type: 'file-data', mediaType: 'application/pdf', data: btoa('%PDF'), filename: 'a.pdf' },
      { type: 'file-data', mediaType: 'text/csv', data: btoa('a,b') },
      { type: 'image-url', url: 'https://pictures.test/a.png' },
      { type: 'image-data', mediaType: 'image/png', data: btoa('not a picture') },
      ...Array(9).fill({ type: 'image-data', mediaType: 'image/png', data: PNG }),
    );
    const lines = output.split('\n');
    expect(lines.slice(0, 4)).toEqual([
      '[Not shown: a.pdf, application/pdf, 4 bytes]',
      'a,b',
      '[Link: https://pictures.test/a.png]',
      '[Not shown: image/png, 13 bytes]',
    ]);
    expect([images?.length, lines.at(-1), isError]).toEqual([8, '[Not shown: image/png, 70 bytes]', false]);
  });
});

it('serves a loop that stands alone', async () => {
  const model = scriptedModel([{ calls: [{ name: 'one' }] }, { text: 'Done.' }]);
  const loop = new AgentLoop({ models: { default: model }, tools: new ToolRegistry(only({})) });
  expect((await loop.run({ prompt: 'Go' }).result).status).toBe('completed');
  expect(model.requests[1].messages.at(-1).content).toMatchObject([{ output: 'ok', isError: false }]);
});

describe('under an orchestrator', () => {
  it('stands beside the built-in tools, and cannot take the name of one', async () => {
    const { builder, model } = scriptedBuilder([{ text: 'Done.' }], { tools: only({}) });
    await (await builder.send({ projectId: 'p', prompt: 'Go' })).result;
    expect(model.requests[0].tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['bash', 'one']));
    const tools = fromAiSdkTools({ bash: tool({ inputSchema: nothing, execute: () => 'ok' }) });
    expect(() => scriptedBuilder([], { tools })).toThrow(/Two tools are named "bash"/);
  });

  it('asks the user only about the calls that need approval', async () => {
    const paid: number[] = [];
    const pay = tool({
      inputSchema: z.object({ amount: z.number() }),
      needsApproval: async ({ amount }) => amount > 100,
      execute: ({ amount }) => paid.push(amount),
    });
    const pays = (amount) => ({ calls: [{ name: 'pay', input: { amount } }] });
    const { builder } = scriptedBuilder([pays(5), pays('500'), { text: 'Paid.' }], { tools: fromAiSdkTools({ pay }) });
    const asked = next(builder, 'approval_requested');
    const run = await builder.send({ projectId: 'p', prompt: 'Pay' });
    const { approvalId } = await asked;
    expect(paid).toEqual([5]);
    await builder.decide({ projectId: 'p', approvalId, decision: 'allow' });
    expect((await run.result).status).toBe('completed');
    expect(paid).toEqual([5, 500]);
  });

  it.each([
    ['the tool', { needsApproval: true }, {}],
    ['the host', { needsApproval: () => false }, { needsApproval: ['one'] }],
  ])('never runs unasked what %s says needs approval', async (_who, definition, options) => {
    const execute = vi.fn();
    expect((await callTool(only({ ...definition, execute }, options), 'one')).isError).toBe(true);
    expect(execute).not.toHaveBeenCalled();
  });
});

describe('choosing', () => {
  const some = tool({ inputSchema: nothing, execute: () => 'ok' });

  it('takes a subset under a prefix, and lets readers call only what the host names', async () => {
    const options = { only: ['a', 'b'], prefix: 'my_', readOnly: ['a'] };
    const tools = fromAiSdkTools({ a: some, b: some, c: anthropic.tools.webSearch_20250305() }, options);
    expect(namesOf(tools)).toEqual(['my_a', 'my_b']);
    expect((await callTool(tools, 'my_a', {}, { readOnly: true })).isError).toBe(false);
    expect((await callTool(tools, 'my_b', {}, { readOnly: true })).isError).toBe(true);
  });

  it.each([
    [() => only({ execute: undefined }), /"one": it has no `execute`/],
    [() => fromAiSdkTools({ search: anthropic.tools.webSearch_20250305() }), /"search": it is defined or run by a/],
    [() => only({ inputSchema: z.string() }), /must describe an object/],
    [() => only({ inputSchema: z.object({ when: z.date() }) }), /Date cannot be represented/],
    [() => only({ inputSchema: tripJson }), /Wrap a plain JSON Schema/],
    [() => only({ inputSchema: jsonSchema(Promise.resolve(tripJson)) }), /is a promise/],
    [() => only({ inputSchema: v.object({}) }), /valibot/],
    [() => only({ inputSchema: undefined, parameters: nothing }), /now `inputSchema`/],
    [() => fromAiSdkTools({ one: undefined }), /"one": it is not a tool/],
    [() => fromAiSdkTools(some), /by name/],
    [() => fromAiSdkTools([some]), /by name/],
    [() => fromAiSdkTools(Promise.resolve({})), /Await/],
    [() => only({}, { needsApproval: ['won'] }), /needsApproval: there is no tool named "won". The tools are: one/],
    [() => only({}, { prefix: 'my.' }), /prefix: must be/],
    [() => only({}, { needApproval: true }), /needApproval/],
  ])('refuses at once what cannot work (%#)', (make, message) => {
    expect(make).toThrow(expect.objectContaining({ code: 'invalid_input', message: expect.stringMatching(message) }));
  });
});
