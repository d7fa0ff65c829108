import { expect, it } from 'vitest';
import { z } from 'zod';
import { DONE, play } from '../../test/loops.js';
import { scriptedModel } from '../testing/index.js';
import { parseLeniently } from './coerce-input.js';

const schema = z
  .object({
    text: z.string(),
    count: z.int(),
    all: z.boolean(),
    rows: z.array(z.object({ n: z.number() })),
    maybe: z.number().nullable(),
  })
  .partial();

it.each([
  [
    { count: '3', all: 'false' },
    { count: 3, all: false },
  ],
  [{ rows: '[{"n":"1.5"}]' }, { rows: [{ n: 1.5 }] }],
  [
    { text: '[1]', count: '3' },
    { text: '[1]', count: 3 },
  ],
  [{ count: null, maybe: null }, { maybe: null }],
])('reads %j as %j, and leaves the original alone', async (raw, parsed) => {
  const before = structuredClone(raw);
  expect(await parseLeniently(schema, raw)).toEqual(parsed);
  expect(raw).toEqual(before);
});

it.each([{ count: 'three' }, { count: '' }, { count: '1.5' }, { all: '1' }, { rows: '[{"n":1}' }, { text: 5 }])(
  'does not guess at %j',
  async (raw) => {
    await expect(parseLeniently(schema, raw)).rejects.toBeInstanceOf(z.ZodError);
  },
);

it('reads a whole input that was encoded twice', async () => {
  const model = scriptedModel([{ calls: [{ name: 'lookup', input: JSON.stringify('{"id":"a"}') }] }, DONE]);
  expect((await play({ models: { default: model } })).ran.mock.calls[0][0]).toEqual({ id: 'a' });
});
