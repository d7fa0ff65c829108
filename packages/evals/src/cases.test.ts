import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseCases } from './index.js';

const cafe = { name: 'café', prompts: ['A menu'], tasks: [{ task: 'Read it', expected: 'Prices show' }] };
const line = (changes = {}) => JSON.stringify({ ...cafe, ...changes });

it('reads a file with a BOM, CRLF and blank lines', () => {
  expect(parseCases(`\uFEFF${line()}\r\n\r\n  \r\n${line({ name: 'bar' })}\r\n`)).toEqual([
    cafe,
    { ...cafe, name: 'bar' },
  ]);
});

it.each([
  ['{"name":', 'it is not JSON'],
  [line(), 'the name "café" is taken by line 1'],
  [line({ prompts: 'A menu' }), 'prompts: must be a list'],
  [line({ tasks: [] }), 'tasks: must not be empty'],
  [line({ tasks: [{ task: 'Read it', expected: ' ' }] }), 'tasks[0].expected: must not be blank'],
  [line({ promt: 'A menu' }), 'Unrecognized key: "promt"'],
])('names the line of %s', (bad, problem) => {
  expect(() => parseCases(`${line()}\r\n\r\n${bad}`, 'my.jsonl')).toThrow(`my.jsonl, line 3: ${problem}`);
});

it('refuses a file with no case', () => {
  expect(() => parseCases('\n')).toThrow('no cases were found');
});

it('reads the twelve cases of npm run eval', () => {
  expect(parseCases(readFileSync('examples/evals/cases.jsonl', 'utf8'))).toHaveLength(12);
});
