import { builtinTools, ToolRegistry } from '@buildloop/core';
import { Validator } from '@cfworker/json-schema';
import { jsonSchema, tool } from 'ai';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { AWKWARD_SCHEMAS } from '../test/awkward-schemas.js';
import { call, REQUEST, runLoop } from '../test/calls.js';
import { mockApi } from '../test/mock-api.js';
import { anthropic, compatible, named, responses, tuned } from '../test/providers.js';
import { portableSchema } from './portable-schema.js';
import { fromAiSdkTools } from './tools/index.js';

const serve = mockApi();
const KEYWORDS = ['type', 'description', 'enum', 'properties', 'required', 'additionalProperties', 'items', 'anyOf'];
const accepts = (schema, value) => new Validator(structuredClone(schema), '2020-12').validate(value).valid;

function expectPortable(schema, isTop = true) {
  expect(schema).toBeTypeOf('object');
  expect(KEYWORDS).toEqual(expect.arrayContaining(Object.keys(schema)));
  if (isTop) expect([schema.type, typeof schema.properties, schema.anyOf]).toEqual(['object', 'object', undefined]);
  if (schema.anyOf) expect(Object.keys(schema).filter((key) => key !== 'description')).toEqual(['anyOf']);
  expect(Array.isArray(schema.type) || Array.isArray(schema.items)).toBe(false);
  expect('items' in schema).toBe(schema.type === 'array');
  const others = typeof schema.additionalProperties === 'object' ? [schema.additionalProperties] : [];
  const inner = [...Object.values(schema.properties ?? {}), ...(schema.anyOf ?? []), ...others, schema.items ?? []];
  for (const each of inner.flat()) expectPortable(each, false);
}

describe.each(Object.entries(AWKWARD_SCHEMAS))('%s', (_name, { schema, valid, invalid }) => {
  it('keeps to the subset, allows what it did, and still has its shape', () => {
    const before = structuredClone(schema);
    const portable = portableSchema(schema);
    expectPortable(portable);
    for (const value of valid)
      expect([value, accepts(schema, value), accepts(portable, value)]).toEqual([value, true, true]);
    expect(accepts(portable, invalid)).toBe(false);
    expect(schema).toEqual(before);
  });
});

it('says in words the limits that it takes out, and none that go without saying', () => {
  const input = z.object({
    code: z.string().regex(/^\d+$/).max(4000).describe('The code.'),
    note: z.string().min(1).regex(/\S/),
    count: z.int().default(3),
    mail: z.email(),
  });
  expect(portableSchema(z.toJSONSchema(input, { io: 'input' })).properties).toEqual({
    code: { type: 'string', description: 'The code. (pattern: "^\\\\d+$", maxLength: 4000)' },
    note: { type: 'string' },
    count: { type: 'integer', description: '(default: 3)' },
    mail: { type: 'string', description: '(format: "email")' },
  });
});

it('says in words a choice that it takes from the top', () => {
  expect(portableSchema(AWKWARD_SCHEMAS['a tagged union at the top'].schema)).toMatchObject({
    required: ['action'],
    description: 'It needs the fields of one of these: { action: "add", title }, { action: "remove", id }.',
  });
});

it.each([
  ['references that double at each level', (next) => ({ type: 'object', properties: { a: next, b: next } })],
  [
    'choices that multiply at each level',
    (next) => ({ allOf: [next], anyOf: [{ required: ['a'] }, { required: ['b'] }], properties: { a: next } }),
  ],
])('stays small with %s', (_what, level) => {
  const $defs = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [n, level({ $ref: `#/$defs/${n + 1}` })]));
  const portable = portableSchema({ type: 'object', properties: { root: { $ref: '#/$defs/0' } }, $defs });
  expect(JSON.stringify(portable).length).toBeLessThan(40_000);
});

it('keeps the shallow fields of a schema whose kinds all hold each other', () => {
  const block = { anyOf: [0, 1, 2, 3, 4, 5].map((n) => ({ $ref: `#/$defs/${n}` })) };
  const kind = (n) => ({
    type: 'object',
    properties: { kind: { const: `k${n}` }, children: { type: 'array', items: block } },
  });
  const $defs = { ...block.anyOf.map((_, n) => kind(n)) };
  const portable = portableSchema({ type: 'object', properties: { block, pageId: { type: 'string' } }, $defs });
  expect(JSON.stringify(portable).length).toBeLessThan(16_000);
  expect(portable.properties.pageId).toEqual({ type: 'string' });
  expect(portable.properties.block.anyOf.map(({ properties }) => properties.kind.enum[0])).toEqual([
    'k0',
    'k1',
    'k2',
    'k3',
    'k4',
    'k5',
  ]);
});

it('does not copy an object into each of its choices', () => {
  let schema = { type: 'string' };
  const oneOf = ['a', 'b', 'c', 'd'].map((name) => ({ required: [name] }));
  for (let depth = 0; depth < 8; depth++) schema = { type: 'object', properties: { a: schema }, oneOf };
  const portable = portableSchema(schema);
  expect(JSON.stringify(portable).length).toBeLessThan(1_500);
  expect(portable.properties.a.description).toContain('{ a }, { b }, { c }, { d }');
});

it.each([
  [{ type: 'string', enum: ['a'], nullable: true }, [{ type: 'string', enum: ['a'] }, { type: 'null' }]],
  [{ type: ['string', 'null'], enum: ['a', null] }, [{ type: 'string', enum: ['a'] }, { type: 'null' }]],
  [
    {
      oneOf: [
        { const: 1, title: 'Low' },
        { const: 2, title: 'High' },
      ],
    },
    [
      { enum: [1], description: 'Low' },
      { enum: [2], description: 'High' },
    ],
  ],
])('%j keeps its values and what they mean', (field, anyOf) => {
  expect(portableSchema({ properties: { field } }).properties.field).toEqual({ anyOf });
});

it.each(named([anthropic, responses, compatible, tuned]))(
  '%s is sent only portable schemas',
  async (_name, provider) => {
    const outside = Object.values(AWKWARD_SCHEMAS).map(({ schema }, n) => ({
      name: `t${n}`,
      description: '',
      inputSchema: schema,
    }));
    const tools = [...builtinTools.map(({ spec }) => spec), ...outside];
    const requests = serve(provider.sse({ text: 'Hello.' }));
    await call(provider.connect(), { request: { ...REQUEST, tools } });

    const schemas = requests[0].body.tools.map((each) => each.input_schema ?? (each.function ?? each).parameters);
    expect(schemas).toHaveLength(tools.length);
    for (const schema of schemas) expectPortable(schema);
  },
);

it.each([
  [
    'zod',
    z.discriminatedUnion('action', [
      z.object({ action: z.literal('add'), title: z.string().max(5) }),
      z.object({ action: z.literal('remove'), id: z.int() }),
    ]),
  ],
  ['JSON Schema', jsonSchema(AWKWARD_SCHEMAS['a tagged union at the top'].schema)],
])('the whole schema of a union in %s still checks the input', async (_kind, inputSchema) => {
  const tools = new ToolRegistry(fromAiSdkTools({ todo: tool({ inputSchema, execute: async () => 'Added.' }) }));
  const calls = ['too long a title', 'Milk'].map((title) => ({ name: 'todo', input: { action: 'add', title } }));
  serve(tuned.sse({ calls }), tuned.sse({ text: 'Done.' }));
  const { history } = await runLoop(tuned.connect(), { tools });
  expect(history[2].content.map(({ isError }) => isError)).toEqual([true, false]);
});
