import { execFileSync } from 'node:child_process';
import { chmod, readFile, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, vi } from 'vitest';
import { tempFolder } from '../../../../test/support/machine.js';
import { type Entries, folderOf } from '../../test/git.js';
import { LIMITS } from '../files/blobs.js';
import { defineProjectType, loadTemplate, type ProjectTypeDefinition } from '../index.js';

vi.mock('node:fs/promises', { spy: true });

const load = (folder: string | URL, more: Partial<ProjectTypeDefinition> = {}) =>
  loadTemplate(defineProjectType({ name: 'shop', template: { folder }, ...more }));
const pathsIn = async (entries: Entries) => (await load(await folderOf(entries))).files.map(({ path }) => path);

describe('a folder template', () => {
  it('keeps modes and links, follows no link, and skips a pipe', async () => {
    const outside = await folderOf({ secret: 'x', rules: '*' });
    const folder = await folderOf({
      '.gitignore': { link: join(outside, 'rules') },
      'bin/run': { text: 'x', mode: 0o755 },
      key: { text: 'x', mode: 0o600 },
      out: { link: outside },
      'read-only': { text: 'x', mode: 0o444 },
    });
    execFileSync('mkfifo', [join(folder, 'pipe')]);

    const { files, links } = await load(pathToFileURL(folder));
    expect(files.map(({ path, mode }) => `${path} ${mode.toString(8)}`)).toEqual([
      'bin/run 755',
      'key 600',
      'read-only 644',
    ]);
    expect(links).toEqual([
      { path: '.gitignore', target: join(outside, 'rules') },
      { path: 'out', target: outside },
    ]);
  });

  it('leaves out node_modules, .git, and what a .gitignore at any depth ignores', async () => {
    const kept = { '.gitignore': 'dist/\r\n*.log\r\n/.env\r\n', 'a/.gitignore': '!keep.log\n/own', own: '' };
    const alsoKept = { 'a/keep.log': '', 'a/.env': '', 'a/dist': '' };
    const dropped = ['.git/HEAD', 'a/.git', 'a/node_modules/b/c', '.env', 'dist/a', 'a/b.log', 'a/own', 'keep.log'];
    const paths = await pathsIn({ ...kept, ...alsoKept, ...Object.fromEntries(dropped.map((path) => [path, ''])) });
    expect(paths).toEqual(Object.keys({ ...kept, ...alsoKept }).sort());
  });

  it('renames only a file named _gitignore, and obeys it', async () => {
    const entries = { _gitignore: 'dist', '.gitignore': '.env', '.env': '', dist: '', my_gitignore: '' };
    const paths = await pathsIn({ ...entries, 'a/_gitignore': '', 'b/_gitignore/c': '' });
    expect(paths).toEqual(['.gitignore', 'a/.gitignore', 'b/_gitignore/c', 'my_gitignore']);
  });

  it('says what is wrong with it', async () => {
    const failure = (text: string) => ({ code: 'template_failed', message: expect.stringContaining(text) });
    const folder = await folderOf({ film: '' });
    await expect(load(join(folder, 'gone'))).rejects.toMatchObject(failure('gone. There is no such folder'));
    await expect(load(join(folder, 'film'))).rejects.toMatchObject(failure('no such folder'));
    await expect(load(await tempFolder())).rejects.toMatchObject(failure('It has no files'));
    await truncate(join(folder, 'film'), LIMITS.fileBytes + 1);
    await expect(load(folder)).rejects.toMatchObject(failure('film does not fit'));
  });
});

it('refuses a folder that is too large before it reads any of it', async () => {
  const folder = await folderOf({ a: 'x', film: '' });
  await truncate(join(folder, 'film'), LIMITS.fileBytes + 1);
  vi.mocked(readFile).mockClear();
  await expect(load(folder)).rejects.toThrow('film does not fit');
  expect(readFile).not.toHaveBeenCalled();
});

describe("a template's id", () => {
  const base = { a: { text: 'x', mode: 0o644 }, b: { link: 'a' } };
  const idOf = async (entries: Entries, more?: Partial<ProjectTypeDefinition>) =>
    (await load(await folderOf({ ...base, ...entries }), more)).id;

  it('changes with all that a provider is given, and not with the place', async () => {
    const ids = await Promise.all([
      idOf({}),
      idOf({ a: { text: 'y', mode: 0o644 } }),
      idOf({ a: { text: 'x', mode: 0o755 } }),
      idOf({ b: { link: 'c' } }),
      idOf({ c: '' }),
      idOf({}, { installCommand: 'true' }),
      idOf({}, { image: 'node:24' }),
    ]);
    expect(new Set(ids).size).toBe(ids.length);
    expect(await idOf({})).toBe(ids[0]);
    expect(await idOf({}, { name: 'My_Shop.'.repeat(12) })).toMatch(/^[a-z0-9-]{1,50}$/);
  });

  it('does not depend on the modes that a bundled template was installed with', async () => {
    const bundled = await folderOf({ 'web/a': { text: 'x', mode: 0o644 } });
    vi.resetModules();
    vi.doMock('../template-folder.js', () => ({ TEMPLATE_FOLDER: pathToFileURL(`${bundled}/`) }));
    const core = await import('../index.js');

    const { id } = await core.loadTemplate(core.webProject);
    await chmod(join(bundled, 'web/a'), 0o775);
    expect((await core.loadTemplate(core.webProject)).id).toBe(id);
  });
});
