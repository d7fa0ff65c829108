import { describe, expect, it } from 'vitest';
import { openProject } from '../../../test/tool-harness.js';

describe('read_file', () => {
  const files = { 'src/a.ts': '\uFEFFone\r\ntwo\r\nthree\r\n', empty: '', huge: 'a'.repeat(5_000_001) };

  it.each([
    [{}, '1\tone\n2\ttwo\n3\tthree'],
    [{ start_line: 2, end_line: 2 }, '2\ttwo\n[Lines 2 to 2 of 3.]'],
    [{ start_line: 3, end_line: 99 }, '3\tthree\n[Lines 3 to 3 of 3.]'],
    [{ path: 'empty' }, 'empty is empty.'],
  ])('reads %j as numbered lines, without BOM or CR', async (input, output) => {
    const project = await openProject(files);
    expect(await project.ok('read_file', { path: 'src/a.ts', ...input })).toBe(output);
  });

  it.each([
    [{ start_line: 4 }, 'has 3 lines'],
    [{ start_line: 3, end_line: 2 }, 'is before start_line'],
    [{ start_column: 9 }, 'line 1 has 3 characters'],
    [{ path: 'A.tsx' }, 'Did you mean src/a.ts?'],
    [{ path: 'src' }, 'is a folder'],
    [{ path: 'huge' }, 'is 5000001 bytes'],
  ])('says what is wrong with %j', async (input, message) => {
    const project = await openProject(files);
    expect(await project.refused('read_file', { path: 'src/a.ts', ...input })).toContain(message);
  });

  it.each([32_000, 1_000])('pages through all of a file with very long lines, at a cap of %i', async (cap) => {
    const lines = [...Array<string>(4_000).fill('a row'), 'x😀'.repeat(25_000), '', 'y'.repeat(cap - 200), 'end'];
    const project = await openProject({ long: lines.join('\n') }, { maxOutputChars: cap });
    const seen: string[] = [];
    let next: string[] | undefined = ['1'];
    while (next) {
      const [start_line, start_column] = [Number(next[0]), Number(next[1] ?? 1)];
      const page = await project.ok('read_file', { path: 'long', start_line, start_column });
      expect(page.length).toBeLessThanOrEqual(cap);
      for (const [, number, text] of page.matchAll(/^(\d+)\t(.*)$/gm)) {
        seen[Number(number) - 1] = (seen[Number(number) - 1] ?? '') + text;
      }
      next = /Read on with start_line (\d+)(?: and start_column (\d+))?/.exec(page)?.slice(1);
    }
    expect(seen).toEqual(lines);
  });
});
