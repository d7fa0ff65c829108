import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { OutputBuffer } from './output-buffer.js';

function filled(limits: { head: number; tail: number }, chunks: string[]): OutputBuffer {
  const buffer = new OutputBuffer(limits);
  for (const chunk of chunks) buffer.push(chunk);
  return buffer;
}

describe('OutputBuffer', () => {
  const chunks = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', '😀', '\n') }));
  const limits = fc.record({ head: fc.nat(15), tail: fc.nat(15) });
  const partsOf = (text: string): string[] => text.split(/\n\[… (\d+) characters left out …\]\n/);

  it('keeps a bounded start and end, and counts the rest', () => {
    fc.assert(
      fc.property(limits, chunks, (limit, pushed) => {
        const whole = pushed.join('');
        const kept = filled(limit, pushed).toString();
        const [start = '', omitted = '0', end = ''] = partsOf(kept);
        expect(kept.isWellFormed()).toBe(true);
        expect(whole.startsWith(start) && whole.endsWith(end)).toBe(true);
        expect(start.length + end.length).toBeLessThanOrEqual(limit.head + limit.tail);
        expect(start.length + Number(omitted) + end.length).toBe(whole.length);
      }),
      { seed: 2, numRuns: 500 },
    );
  });

  it('stays bounded and well formed when a chunk ends inside an emoji', () => {
    const kept = filled({ head: 3, tail: 4 }, ['ab\ud83d', `\ude00${'x'.repeat(1_000)}`]).toString();
    expect(partsOf(kept)).toEqual(['ab\ufffd', '997', 'xxxx']);
  });

  it('takes more than the longest possible string, and ends with the last line', () => {
    const flood = Array<string>(10_700).fill('y\n'.repeat(32_768));
    const buffer = filled({ head: 1_000, tail: 1_000 }, [...flood, 'LAST\n']);
    expect(buffer.toString().length).toBeLessThan(2_100);
    expect(buffer.lastLines(2)).toBe('y\nLAST');
  });

  it('drops colour codes, even one that is split between chunks', () => {
    expect(filled({ head: 3, tail: 99 }, ['\u001b[3', '1mred\u001b[0m']).toString()).toBe('red');
  });
});
