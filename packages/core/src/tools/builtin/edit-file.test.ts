import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { type Call, openProject } from '../../../test/tool-harness.js';

const edit = (old_string: string, new_string: string, more = {}): Call => [
  'edit_file',
  { path: 'a.ts', old_string, new_string, ...more },
];

describe('edit_file', () => {
  it('keeps accents, the BOM and CRLF, in one write', async () => {
    const project = await openProject({ 'a.ts': '\uFEFFa\u00f1o = 1;\r\ncafe\u0301 = 2;\r\n' });
    const writes = vi.spyOn(project.sandbox, 'writeFiles');
    const output = await project.ok(...edit('a\u00f1o = 1;\ncaf\u00e9', 'a\u00f1o = 3;\n// $&\ncaf\u00e9'));
    expect(output).toBe('Edited a.ts at line 1.');
    expect(await project.text('a.ts')).toBe('\uFEFFa\u00f1o = 3;\r\n// $&\r\ncafe\u0301 = 2;\r\n');
    expect(writes).toHaveBeenCalledOnce();
  });

  it('names a field that does not exist, whether or not the call can run without it', async () => {
    const project = await openProject({ 'a.ts': 'x' });
    const [refused] = await project.step([['edit_file', { path: 'a.ts', old_str: 'x', new_string: 'y' }]]);
    expect(refused).toMatchObject({
      isError: true,
      output: expect.stringContaining('old_str: there is no such field'),
    });
    expect(await project.ok(...edit('x', 'y', { all: true }))).toBe(
      'Edited a.ts at line 1.\n[Ignored: all. edit_file takes path, old_string, new_string, replace_all (optional).]',
    );
  });

  it('says how it matched', async () => {
    const project = await openProject({ 'a.ts': 'x\n\tgo(x);\n' });
    expect(await project.ok(...edit('x', 'y', { replace_all: true }))).toBe('Edited a.ts in 2 places.');
    expect(await project.ok(...edit('  go(y);', '  go(z);'))).toContain(
      'at line 2. old_string matched but for spacing',
    );
  });

  it.each<[Call, string]>([
    [edit('keep\nmissing', 'gone'), '1\tkeep'],
    [edit('', 'x'), 'use write_file'],
    [edit('\uFEFF', 'x', { replace_all: true }), 'was not changed'],
    [edit('keep', '\0'), 'NUL'],
    [edit('keep', 'x', { path: 'b.ts' }), 'does not exist'],
  ])('leaves the bytes alone when %j fails', async (call, message) => {
    const project = await openProject({ 'a.ts': 'keep\n' });
    expect(await project.refused(...call)).toContain(message);
    expect(await project.text('a.ts')).toBe('keep\n');
  });

  it('writes once if it succeeds, and never if it fails', async () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '\r\n', '😀'), maxLength: 5 });
    const project = await openProject();
    const writes = vi.spyOn(project.sandbox, 'writeFiles');
    await fc.assert(
      fc.asyncProperty(text, text, text, fc.boolean(), async (file, search, replacement, replace_all) => {
        await project.workspace.files.write('a.ts', file);
        writes.mockClear();
        const [result] = await project.step([edit(search, replacement, { replace_all })]);
        expect(writes).toHaveBeenCalledTimes(result?.isError ? 0 : 1);
        expect((await project.text('a.ts')) === file).toBe(result?.isError);
      }),
      { seed: 4, numRuns: 500 },
    );
  });

  it('refuses to put a comment in the place of code', async () => {
    const body = 'a();\nb();\nc();\nd();\n';
    const project = await openProject({ 'a.ts': body });
    expect(await project.refused(...edit(body, 'a();\n// ... existing code ...\n'))).toContain('would delete 3 lines');
    expect(await project.text('a.ts')).toBe(body);
  });

  it('applies every edit of a step in order, however the path is spelt and though one misses', async () => {
    const project = await openProject({ 'a.ts': 'one two\n' });
    const results = await project.step([
      edit('one', '1'),
      edit('two', '2', { path: './src/../a.ts' }),
      edit('three', '3'),
      edit('1 2', '1 2 3', { path: `${project.sandbox.directory}/a.ts` }),
    ]);
    expect(results.map(({ isError }) => isError)).toEqual([false, false, true, false]);
    expect(await project.text('a.ts')).toBe('1 2 3\n');
  });
});
