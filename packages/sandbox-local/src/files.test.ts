import { rmSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { file, isolations, newSandbox, sh, start, textOf } from '../test/fixtures.js';

const everything = { under: ['.'], skip: [], maxFiles: 100 };

describe.each(isolations)('files, with isolation %s', (isolation) => {
  it.each([
    ['node_modules', 'Cannot write node_modules: it is a folder.'],
    ['index.html/x', 'Cannot write index.html/x: a file stands where a folder is needed.'],
  ])('explains a refused write to %s, and leaves nothing behind', async (path, message) => {
    const { sandbox, onHost } = await newSandbox({ isolation });
    const before = await readdir(onHost(sandbox, '..'));

    await expect(sandbox.writeFiles([file(path, 'x')])).rejects.toMatchObject({ code: 'file_error', message });
    expect((await readdir(onHost(sandbox, '..'))).sort()).toEqual(before.sort());
  });

  it('follows links that stay inside, relative or absolute', async () => {
    const { sandbox } = await newSandbox({ isolation });
    await sh(sandbox, 'mkdir src && ln -s ../index.html src/relative && ln -s "$PWD/src" absolute && ln -s loop loop');

    expect(await sandbox.realPaths(['absolute/relative', 'absolute/new.ts', '.'])).toEqual([
      'index.html',
      'src/new.ts',
      '.',
    ]);
    await sandbox.writeFiles([file('absolute/relative', 'changed')]);
    expect(await textOf(sandbox, 'index.html')).toBe('changed');
    await expect(textOf(sandbox, 'loop')).rejects.toThrow('loop of symlinks');
  });

  it('refuses links that lead out, and deletes the link rather than its target', async () => {
    const { sandbox, onHost } = await newSandbox({ isolation });
    const outside = await tempFolder();
    await writeFile(join(outside, 'secret'), 'secret');
    await symlink(outside, onHost(sandbox, 'out'));
    await symlink(join(outside, 'not-yet'), onHost(sandbox, 'dangling'));
    await symlink('../home', onHost(sandbox, 'up'));
    await sandbox.writeLinks([{ path: 'node_modules/out', target: outside }]);

    for (const attempt of [
      () => textOf(sandbox, 'out/secret'),
      () => textOf(sandbox, '../home'),
      () => sandbox.writeFiles([file('out/new')]),
      () => sandbox.writeFiles([file('dangling')]),
      () => sandbox.writeFiles([file('up/new')]),
      () => sandbox.writeLinks([{ path: 'out/new', target: 'x' }]),
      () => sandbox.deleteFiles(['out/secret']),
      () => sandbox.scan({ ...everything, under: ['out'] }),
    ]) {
      await expect(attempt()).rejects.toMatchObject({ code: 'outside_project' });
    }
    expect(await sandbox.deleteFiles(['out', 'node_modules', 'out'])).toEqual([true, true, false]);
    expect(await readdir(outside)).toEqual(['secret']);
  });

  it.runIf(process.platform === 'linux')('stays inside while a process swaps a folder for a link', async () => {
    const { sandbox } = await newSandbox({ isolation });
    const outside = await tempFolder();
    await writeFile(join(outside, 'secret'), 'secret');
    const swap = `const fs = require('fs'); fs.mkdirSync('real'); fs.symlinkSync(${JSON.stringify(outside)}, 'link');
      for (;;) for (const name of ['real', 'link']) try { fs.renameSync(name, 'd'); fs.renameSync('d', name); }
      catch { try { fs.rmSync('d', { recursive: true, force: true }); } catch {} }`;
    await sandbox.writeFiles([file('swap.cjs', swap)]);
    await start(sandbox, 'node swap.cjs');

    const seen = new Set<string | undefined>();
    for (let round = 0; round < 300 || !seen.has('outside_project'); round++) {
      seen.add(await textOf(sandbox, 'd/secret').catch((error) => error.code));
      await sandbox.writeFiles([file('d/planted')]).catch(() => {});
      await sandbox.writeLinks([{ path: 'd/linked', target: 'x' }]).catch(() => {});
      for (const { path } of await sandbox.scan(everything).catch(() => [])) seen.add(path.split('/').at(-1));
      await sandbox.deleteFiles(['d/secret']).catch(() => {});
    }
    expect(seen).not.toContain('secret');
    expect(await readdir(outside)).toEqual(['secret']);
    expect(await readFile(join(outside, 'secret'), 'utf8')).toBe('secret');
  });

  it('lists files and links, skips named folders, and gives a new version after each write', async () => {
    const { sandbox } = await newSandbox({ isolation });
    await sh(sandbox, 'mkdir -p src/a && echo 1 > src/a/b.ts && ln -s src link');
    const scan = async (options = {}) =>
      (await sandbox.scan({ ...everything, skip: ['node_modules'], ...options })).sort((a, b) =>
        a.path.localeCompare(b.path),
      );

    const before = await scan();
    expect(before).toMatchObject([
      { path: 'index.html', kind: 'file', size: 5 },
      { path: 'link', kind: 'symlink' },
      { path: 'src/a/b.ts', kind: 'file', size: 2 },
    ]);
    expect(await scan({ under: ['node_modules'] })).toMatchObject([{ path: 'node_modules/dep.js' }]);
    expect(await scan({ under: ['src/a/b.ts'] })).toEqual([before[2]]);
    expect(await scan({ under: ['nowhere'] })).toEqual([]);
    await expect(scan({ maxFiles: 2 })).rejects.toMatchObject({ code: 'too_large' });

    await sh(sandbox, 'echo 2 > src/a/b.ts');
    await sandbox.writeFiles([file('index.html', 'jello')]);
    expect((await scan()).map(({ version }, index) => version === before[index]?.version)).toEqual([
      false,
      true,
      false,
    ]);
  });

  it('gives a file the mode asked for, and a new one 0o644, whatever the umask', async () => {
    const { sandbox } = await newSandbox({ isolation });
    const umask = process.umask(0o077);
    onTestFinished(() => void process.umask(umask));
    await sandbox.writeFiles([
      file('a'),
      { ...file('b'), mode: 0o775 },
      { ...file('c'), mode: 0 },
      { ...file('index.html'), mode: 0o400 },
    ]);

    const listed = await sandbox.scan({ ...everything, under: ['a', 'b', 'nowhere', 'c', 'index.html'] });
    expect(listed.map(({ mode }) => mode)).toEqual([0o644, 0o775, 0, 0o400]);
  });

  it('shows in the next scan a change of mode, a deletion and a new target', async () => {
    const { sandbox } = await newSandbox({ isolation });
    await sh(sandbox, 'rm -r node_modules && touch gone && ln -s a link');
    const scan = async () => Object.fromEntries((await sandbox.scan(everything)).map((info) => [info.path, info]));
    const before = await scan();
    await sh(sandbox, 'chmod 755 index.html && rm gone && ln -sf b link');

    const after = await scan();
    expect(Object.keys(after).sort()).toEqual(['index.html', 'link']);
    expect(after).toMatchObject({ 'index.html': { mode: 0o755 }, link: { target: 'b' } });
    expect(after['index.html'].version).not.toBe(before['index.html'].version);
  });

  it('sees each kind of change in folders that an earlier scan found long settled', async () => {
    const { sandbox } = await newSandbox({ isolation });
    await sh(sandbox, 'for name in added gone same written; do mkdir $name; echo 1 > $name/a; done; sleep 2.1');
    const scan = async () => (await sandbox.scan(everything)).map(({ path, version }) => `${path} ${version}`);
    const before = await scan();
    await sh(sandbox, 'touch added/b; rm gone/a; echo 2 > written/a');
    const after = await scan();

    const only = (these, those) => these.filter((line) => !those.includes(line)).map((line) => line.split(' ')[0]);
    expect(only(before, after).sort()).toEqual(['gone/a', 'written/a']);
    expect(only(after, before).sort()).toEqual(['added/b', 'written/a']);
  });

  it('makes links in place of files and links, to any target, but not in place of a folder', async () => {
    const { sandbox } = await newSandbox({ isolation });
    const outside = await tempFolder();
    const links = [
      { path: 'index.html', target: outside },
      { path: 'new/deep/link', target: '../../node_modules/dep.js' },
      { path: 'twice', target: 'nowhere' },
    ];
    await sandbox.writeLinks([{ path: 'twice', target: outside }, ...links]);

    const listed = await sandbox.scan({ ...everything, skip: ['node_modules'] });
    expect(listed.sort((a, b) => a.path.localeCompare(b.path))).toMatchObject(links);
    expect(await textOf(sandbox, 'new/deep/link')).toBe('original\n');
    expect(await readdir(outside)).toEqual([]);
    for (const path of ['node_modules', '.']) {
      await expect(sandbox.writeLinks([{ path, target: 'x' }])).rejects.toMatchObject({ code: 'file_error' });
    }
  });

  it('writes and lists thousands of files, and keeps the later of two writes to one', async () => {
    const { sandbox } = await newSandbox({ isolation });
    await sandbox.writeLinks([{ path: 'alias', target: 'index.html' }]);
    const many = Array.from({ length: 2_000 }, (_, index) => file(`many/${index % 2}/${'n'.repeat(80)}${index}`));
    await sandbox.writeFiles([file('alias', Buffer.alloc(20_000_000)), file('index.html', 'later'), ...many]);

    const listed = await sandbox.scan({ under: ['many/0', 'many/1'], skip: [], maxFiles: 2_000 });
    expect(listed.map(({ path }) => path).sort()).toEqual(many.map(({ path }) => path).sort());
    expect(await textOf(sandbox, 'index.html')).toBe('later');
    await expect(sandbox.scan({ under: ['many/0', 'many/1'], skip: [], maxFiles: 1_999 })).rejects.toMatchObject({
      code: 'too_large',
    });
  });

  it.each(['scan', 'readFiles', 'writeFiles', 'deleteFiles'])('reports a loss in the middle of %s', async (call) => {
    const { sandbox, onHost } = await newSandbox({ isolation });
    // The list is read only once the call has found the sandbox there.
    const vanishing = <T>(item: T) =>
      Object.defineProperty([item], 0, {
        get() {
          rmSync(onHost(sandbox), { recursive: true, force: true });
          return item;
        },
      });
    const calls = {
      scan: () => sandbox.scan({ ...everything, under: vanishing('.') }),
      readFiles: () => sandbox.readFiles(vanishing('index.html'), { maxBytes: 100 }),
      writeFiles: () => sandbox.writeFiles(vanishing(file('a'))),
      deleteFiles: () => sandbox.deleteFiles(vanishing('index.html')),
    };

    await expect(calls[call]()).rejects.toMatchObject({ code: 'sandbox_lost' });
  });

  it('reports a deleted folder as a lost sandbox', async () => {
    const { sandbox, provider, onHost } = await newSandbox({ isolation });
    await rm(onHost(sandbox), { recursive: true });

    await expect(textOf(sandbox, 'index.html')).rejects.toMatchObject({ code: 'sandbox_lost' });
    await expect(sandbox.writeFiles([file('a')])).rejects.toMatchObject({ code: 'sandbox_lost' });
    await expect(sandbox.writeLinks([])).rejects.toMatchObject({ code: 'sandbox_lost' });
    await expect(sandbox.scan({ ...everything, under: [] })).rejects.toMatchObject({ code: 'sandbox_lost' });
    await expect(sh(sandbox, 'true')).rejects.toMatchObject({ code: 'sandbox_lost' });
    expect(await provider.connect(sandbox.id)).toBeUndefined();
  });

  it('stays lost when a dev server that outlived its folder makes the path again, and leaves nothing', async () => {
    const { sandbox, provider, onHost } = await newSandbox({ isolation });
    await rm(onHost(sandbox, '..'), { recursive: true });
    for (const cache of ['node_modules/.vite/deps', '../home/.npm', '../tmp/node-compile-cache'])
      await mkdir(onHost(sandbox, cache), { recursive: true });

    await expect(sandbox.scan(everything)).rejects.toMatchObject({ code: 'sandbox_lost' });
    await expect(sh(sandbox, 'true')).rejects.toMatchObject({ code: 'sandbox_lost' });
    expect(await provider.connect(sandbox.id)).toBeUndefined();
    expect(await readdir(onHost(sandbox, '../..'))).toEqual([]);
  });
});
