import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { clipMiddle, excerpt, head, omissionNote, tail } from './clip.js';

const text = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '𝒳', '\n'), maxLength: 40 });
const size = fc.nat(50);
const seeded = { seed: 1, numRuns: 500 };

describe('clipping', () => {
  it('keeps as much of an end as fits, and never half an emoji', () => {
    fc.assert(
      fc.property(text, size, (whole, max) => {
        const [start, end] = [head(whole, max), tail(whole, max)];
        expect(whole.startsWith(start) && whole.endsWith(end)).toBe(true);
        for (const part of [start, end]) {
          expect(part.isWellFormed()).toBe(true);
          expect(Math.min(max, whole.length) - part.length).toBeOneOf([0, 1]);
        }
      }),
      seeded,
    );
  });

  it('gives nothing when there is no room, even of a text that opens with half an emoji', () => {
    expect(head('\ude00 and more', 0)).toBe('');
  });

  it('counts exactly what it leaves out of the middle, and never makes a text longer', () => {
    fc.assert(
      fc.property(text, fc.nat(50), size, (short, padding, max) => {
        const whole = short + 'x'.repeat(padding) + short;
        const clipped = clipMiddle(whole, max);
        const [start = '', omitted = '0', end = ''] = clipped.split(/\n\[… (\d+) characters left out …\]\n/);
        expect(clipped.isWellFormed()).toBe(true);
        if (clipped === whole) return void expect(whole.length).toBeLessThanOrEqual(max + omissionNote(99).length);
        expect(clipped.length).toBeLessThan(whole.length);
        expect(start.length + end.length).toBeLessThanOrEqual(max);
        expect(start.length + Number(omitted) + end.length).toBe(whole.length);
      }),
      seeded,
    );
  });

  it('shows the part of a line around an offset', () => {
    fc.assert(
      fc.property(text, text, (before, after) => {
        const part = excerpt(`${before}#${after}`, before.length, 12);
        expect(part).toContain('#');
        expect(part.isWellFormed()).toBe(true);
        expect(part.length).toBeLessThanOrEqual(14);
      }),
      seeded,
    );
  });
});
