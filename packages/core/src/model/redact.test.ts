import { expect, it } from 'vitest';
import { redact } from './redact.js';

const SYSTEM = 'You build small apps for a bakery in Lyon.';
const PROMPT = 'Add the secret recipe for "pain perdu" to the menu.';
const request = {
  system: SYSTEM,
  messages: [
    { role: 'user', content: [{ type: 'text', text: PROMPT }] },
    { role: 'assistant', content: [{ type: 'tool_call', input: { content: 'const ovenHeat = 220;' } }] },
    { role: 'tool', content: [{ output: 'PIN 4821-77' }, { output: 'a = "1"\nb = "2"\nc = "3"\n' }] },
  ],
};

it.each([
  ['an explanation', 'max_tokens: 9 > 8 for\n claude-haiku-4-5', 'max_tokens: 9 > 8 for claude-haiku-4-5'],
  ["Anthropic's own complaint", 'invalid x-api-key header', 'invalid x-api-key header'],
  ['a masked key', 'Wrong key sk-proj-****abcd here', 'Wrong key [redacted] here'],
  ["Google's key", 'Key AIzaMade-up_1 is blocked', 'Key [redacted] is blocked'],
  ['a bearer token', 'Got Bearer hunter2 here', 'Got Bearer [redacted] here'],
  ['a key in a query', 'POST /v1?api_key=hunter2&alt=sse', 'POST /v1?api_key=[redacted]&alt=sse'],
  ['a password in a URL', 'https://me:hunter2@models.test', 'https://[redacted]@models.test'],
  ['a key with no prefix', `Key ${'a1'.repeat(16)} expired`, 'Key [redacted] expired'],
  ['an echoed x-api-key header', 'Bad x-api-key: hunter2 here', 'Bad x-api-key: [redacted] here'],
  ['echoed headers in JSON', '{"x-goog-api-key":"hunter2"}', '{"x-goog-api-key":"[redacted]"}'],
  ['the system prompt', `Bad:${SYSTEM}`, 'Bad: […]'],
  ['the middle of the prompt', `Near '${PROMPT.slice(8, 40)}'`, "Near ' […]"],
  ["a call's input", 'Bad:const ovenHeat = 220;', 'Bad: […]'],
  ['a short result', 'Bad:PIN 4821-77', 'Bad: […]'],
  ['a result with JSON escapes', 'Bad:a = \\"1\\"\\nb = \\"2\\"\\nc', 'Bad: […]'],
  ['a long page', 'word '.repeat(1000), `${'word '.repeat(80)} […]`],
])('redacts %s', (_what, words, expected) => {
  expect(redact(words, request)).toBe(expected);
});
