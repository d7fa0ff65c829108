import { describe, expect, it, vi } from 'vitest';
import { openProject } from '../../test/tool-harness.js';
import { BuildloopError } from '../protocol/errors.js';

const emptyFiles = (...paths: string[]): Record<string, string> => Object.fromEntries(paths.map((path) => [path, '']));

describe('a path', () => {
  it.each([
    ['./src//a.ts', 'src/a.ts'],
    ['src/lib/../', 'src'],
    ['/app/src/a.ts', 'src/a.ts'],
    ['/app/', '.'],
    ['', '.'],
    ['..notes', '..notes'],
  ])('%j resolves to %j', async (path, resolved) => {
    const { workspace } = await openProject();
    expect(await workspace.files.resolve(path)).toBe(resolved);
  });

  it.each([
    ['../a', 'outside_project'],
    ['/', 'outside_project'],
    ['a\0', 'invalid_input'],
    ['a'.repeat(1_025), 'invalid_input'],
    ['missing', 'not_found'],
    ['src', 'not_found'],
  ])('that cannot be read throws, case %#', async (path, code) => {
    const { workspace } = await openProject({ 'src/a': '' });
    await expect(workspace.files.read(path)).rejects.toMatchObject({ code });
  });

  it('joins a folder that was saved with separate accents', async () => {
    const project = await openProject({ 'cafe\u0301/a': '' });
    await project.workspace.files.write('caf\u00e9/men\u00fa', 'new');
    expect(await project.paths()).toEqual(['cafe\u0301/a', 'cafe\u0301/men\u00fa']);
    expect(await project.text('cafe\u0301/menu\u0301')).toBe('new');
  });

  it('with accents costs no round trip of its own in a batch', async () => {
    const paths = Array.from({ length: 50 }, (_, at) => `é${at}`);
    const { workspace, sandbox } = await openProject(emptyFiles(...paths));
    const reads = vi.spyOn(sandbox, 'readFiles');
    expect(await workspace.files.readMany(paths, { maxBytes: 9 })).toMatchObject(paths.map(() => ({ kind: 'file' })));
    expect(reads).toHaveBeenCalledTimes(2);
  });
});

describe('a listing', () => {
  const files = {
    ...emptyFiles('a.log', 'b.ts', 'an\u0303o', 'dist/a.js', 'node_modules/p/i.js', '.git/HEAD', '.mana/output/1.txt'),
    ...emptyFiles('.mana/memory.md', 'src/keep.log', 'src/x.log', 'src/local', 'src/deep/local'),
    '.gitignore': '\uFEFF*.log\r\n# built\r\ndist/\r\na\u00f1o\r\n.gitignore\r\n',
    'src/.gitignore': '!keep.log\n/local',
    'dist/.gitignore': '!a.js',
  };

  it.each([
    ['.', ['.mana/memory.md', 'b.ts', 'src/deep/local', 'src/keep.log']],
    ['src', ['src/deep/local', 'src/keep.log']],
    ['dist', ['dist/.gitignore', 'dist/a.js']],
    ['a.log', ['a.log']],
    ['node_modules', ['node_modules/p/i.js']],
    ['.mana/output', ['.mana/output/1.txt']],
    ['missing', []],
  ])('of %s follows .gitignore, unless that is ignored itself', async (under, paths) => {
    const { workspace } = await openProject(files);
    expect((await workspace.files.list(under)).map(({ path }) => path)).toEqual(paths);
  });

  it('keeps the other rules when one .gitignore leads out of the project', async () => {
    const { workspace, sandbox } = await openProject(files);
    const read = sandbox.readFiles.bind(sandbox);
    vi.spyOn(sandbox, 'readFiles').mockImplementation(async (paths, options) => {
      if (paths.includes('src/.gitignore')) throw new BuildloopError('outside_project', 'It is a link.');
      return read(paths, options);
    });
    expect((await workspace.files.list('src')).map(({ path }) => path)).toEqual(['src/deep/local', 'src/local']);
  });
});
