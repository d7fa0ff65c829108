import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FileStream } from './file-stream.js';

function chunksOf(deltas) {
  const chunks = [];
  const stream = new FileStream({ path: 'path', content: 'content' }, (path, delta) => chunks.push({ path, delta }));
  for (const delta of deltas) stream.push(delta);
  return chunks;
}

const escapeAll = (json) => json.replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

it('decodes any content, however it is escaped, ordered and cut, into whole characters', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab"\\/\n\r\t{}[]:,ué😀\u0001') });
  const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });
  fc.assert(
    fc.property(text, text, sizes, fc.boolean(), fc.boolean(), (path, content, cuts, ascii, pathFirst) => {
      const other = { path: 'decoy', content: ['decoy'] };
      const plain = JSON.stringify(pathFirst ? { other, path, content } : { content, other, path });
      const json = ascii ? escapeAll(plain) : plain;
      const deltas = [];
      for (let at = 0; at < json.length; at += deltas.at(-1).length) {
        deltas.push(json.slice(at, at + cuts[deltas.length % cuts.length]));
      }

      const chunks = chunksOf(deltas);
      expect(chunks.map(({ delta }) => delta).join('')).toBe(content);
      for (const chunk of chunks) expect([chunk.path, chunk.delta.isWellFormed()]).toEqual([path, true]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('gives content as it arrives, each character once', () => {
  expect(chunksOf(['{"path": "a.ts", "content": "one\\', 'ntwo', ' three'])).toEqual(
    ['one', '\ntwo', ' three'].map((delta) => ({ path: 'a.ts', delta })),
  );
});

it('goes quiet at an escape that JSON lacks', () => {
  expect(chunksOf(['{"path":"a","content":"ok', '\\q', 'more"}'])).toEqual([{ path: 'a', delta: 'ok' }]);
});
