const text = { type: 'string' };
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const form = (action, fields) =>
  object(
    { action: { const: action }, ...fields },
    { required: ['action', ...Object.keys(fields)], additionalProperties: false },
  );

/** Tool schemas that some server refuses, each with input that it allows, and input of the wrong shape. */
export const AWKWARD_SCHEMAS = {
  'a tagged union at the top': {
    schema: { oneOf: [form('add', { title: { ...text, maxLength: 5 } }), form('remove', { id: { type: 'integer' } })] },
    valid: [
      { action: 'add', title: 'Milk' },
      { action: 'remove', id: 1 },
    ],
    invalid: { action: 'burn' },
  },
  'one of two fields': {
    schema: object({ id: text, url: text }, { anyOf: [{ required: ['id'] }, { required: ['url'] }] }),
    valid: [{ id: 'a' }, { url: 'b' }],
    invalid: { id: 1 },
  },
  'two objects at once': {
    schema: {
      allOf: [object({ a: text }, { required: ['a'] }), { $ref: '#/$defs/a%20b~1c' }],
      $defs: { 'a b/c': object({ b: text }, { required: ['b'] }) },
    },
    valid: [{ a: '', b: '' }],
    invalid: { a: '' },
  },
  'patterns and long limits': {
    schema: object({
      tags: { type: 'array', maxItems: 500, items: { ...text, pattern: '\\w(?=x)', maxLength: 100_000 } },
    }),
    valid: [{ tags: ['ax'] }],
    invalid: { tags: [1] },
  },
  'a tree': {
    schema: object({ name: text, children: { type: 'array', items: { $ref: '#' } } }),
    valid: [{ children: [{ children: [{ name: 'leaf' }] }] }],
    invalid: { children: 'none' },
  },
  'tuples, bare lists and open fields': {
    schema: object({
      at: { type: 'array', prefixItems: [text, { type: 'number' }] },
      list: { type: 'array' },
      any: true,
    }),
    valid: [{ at: ['a', 1], list: [{}], any: 1 }],
    invalid: { at: [true] },
  },
  'several types, and a choice beside a type': {
    schema: object({
      note: { type: ['string', 'null'], description: 'A note.' },
      size: { type: 'string', oneOf: [{ const: 's' }, { const: 'l' }] },
    }),
    valid: [
      { note: null, size: 's' },
      { note: 'a', size: 'l' },
    ],
    invalid: { size: 'm' },
  },
  'fields named as keywords are': {
    schema: object({ pattern: text, anyOf: text, constructor: text }, { required: ['pattern'] }),
    valid: [{ pattern: '*', constructor: '' }],
    invalid: { pattern: 1, constructor: '' },
  },
  'a map, and a condition': {
    schema: object(
      { env: { type: 'object', propertyNames: { pattern: 'A' }, additionalProperties: text } },
      { not: { required: ['x'] } },
    ),
    valid: [{ env: { A: '1' } }],
    invalid: { env: { A: 1 } },
  },
};
