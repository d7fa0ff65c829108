import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { file, list, pathsIn, refuses, type SandboxChecks, textOf } from './sandbox-conformance-fixtures.js';
import { times } from './store-conformance-fixtures.js';

const hashOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** What holds without running a command. */
export const fileChecks: SandboxChecks = {
  async "starts with the template's files, modes and links, and shares none with another sandbox"({ sandbox, create }) {
    const listed = (await list(sandbox)).map(({ path, mode, target }) => [path, target ?? mode]);
    assert.deepEqual(listed, [
      ['bin/run me.sh', 0o755],
      ['index.html', 0o644],
      ['start', 'bin/run me.sh'],
    ]);
    await sandbox.writeFiles([file('index.html', 'changed')]);
    const other = await create();
    assert.notEqual(other.id, sandbox.id);
    assert.equal(await textOf(other, 'index.html'), 'hello');
  },

  async 'keeps every byte, of an empty file and of one of 30 MB'({ sandbox }) {
    const everyByte = Buffer.from(times(256, (index) => index));
    const files = [
      file('empty'),
      file('saved on Windows.txt', '\uFEFFcafé\r\n'),
      file('large.bin', Buffer.alloc(30_000_001, everyByte)),
      { path: 'view.bin', bytes: new Uint8Array(everyByte).subarray(120, 140) },
    ];
    await sandbox.writeFiles(files);
    const paths = files.map(({ path }) => path);
    const reads = await sandbox.readFiles(paths, { maxBytes: 30_000_001 });
    assert.deepEqual(
      reads.map((read) => read.kind === 'file' && hashOf(read.bytes)),
      files.map(({ bytes }) => hashOf(bytes)),
    );
  },

  async 'keeps odd names as they are'({ sandbox }) {
    const names = ['-rf', ' two  spaces ', `it's "quoted"`, '$(id) `id`;&|', '*?[a]', 'line\nbreak', 'back\\slash']
      .concat(['100%20', 'crème', '食譜 🍜', '.hidden', '__proto__', 'n'.repeat(250)])
      .map((name) => `odd/${name}/${name}`);
    await sandbox.writeFiles(names.map((name) => file(name, name)));

    assert.deepEqual(await pathsIn(sandbox, { under: ['odd'] }), names.toSorted());
    for (const name of names) assert.equal(await textOf(sandbox, name), name);
    assert.deepEqual(await sandbox.deleteFiles(['odd/*?[a]', 'odd/*']), [true, false]);
    assert.equal((await list(sandbox, { under: ['odd'] })).length, names.length - 1);
  },

  async 'says what is there when it is not a file that can be read'({ sandbox }) {
    assert.deepEqual(await sandbox.readFiles(['no', 'index.html/x', '.', 'bin', 'index.html'], { maxBytes: 4 }), [
      { kind: 'missing' },
      { kind: 'missing' },
      { kind: 'directory' },
      { kind: 'directory' },
      { kind: 'too_large', size: 5 },
    ]);
  },

  async 'gives a file the mode asked for, or else keeps its own, or else 0o644'({ sandbox }) {
    await sandbox.writeFiles([file('a'), file('b', '', 0o775), file('bin/run me.sh'), file('index.html', '', 0o400)]);
    await sandbox.writeFiles([file('index.html', 'read-only, and replaced')]);
    const listed = await list(sandbox, { under: ['a', 'b', 'bin', 'index.html'] });
    assert.deepEqual(
      listed.map(({ mode }) => mode),
      [0o644, 0o775, 0o755, 0o400],
    );
  },

  async 'refuses to put a file in place of a folder, or under a file'({ sandbox }) {
    await refuses('file_error', () => sandbox.writeFiles([file('bin')]));
    await refuses('file_error', () => sandbox.writeFiles([file('index.html/x')]));
    assert.deepEqual(await pathsIn(sandbox), ['bin/run me.sh', 'index.html', 'start']);
  },

  async 'makes links in place of files and links, and deletes a link and not its target'({ sandbox }) {
    await sandbox.writeFiles([file('was-file')]);
    const links = [
      { path: 'new/deep/link', target: '../../index.html' },
      { path: 'start', target: 'nowhere' },
      { path: 'was-file', target: '/etc' },
    ];
    await sandbox.writeLinks(links);
    const found = (await list(sandbox)).filter(({ kind }) => kind === 'symlink');
    assert.deepEqual(
      found.map(({ path, target }) => ({ path, target })),
      links,
    );
    assert.deepEqual(await sandbox.deleteFiles(['new/deep/link', 'start', 'bin', 'no']), [true, true, true, false]);
    assert.deepEqual(await pathsIn(sandbox), ['index.html', 'was-file']);
  },

  async 'lists what is asked for, skips named folders, and refuses past the limit'({ sandbox }) {
    const many = times(1_000, (index) => file(`many/${index % 7}/${index}`, String(index)));
    await sandbox.writeFiles([...many, file('many/0/skipped/x')]);
    const options = { under: ['many', 'nowhere'], skip: ['skipped'] };

    assert.deepEqual(await pathsIn(sandbox, { ...options, maxFiles: 1_000 }), many.map(({ path }) => path).sort());
    await refuses('too_large', () => list(sandbox, { ...options, maxFiles: 999 }));
    assert.deepEqual(await pathsIn(sandbox, { ...options, under: ['many/0/skipped'] }), ['many/0/skipped/x']);
    assert.deepEqual(await list(sandbox, { under: [] }), []);
  },

  async 'gives a file a new version after each write, and no other file'({ sandbox }) {
    const before = await list(sandbox);
    await sandbox.writeFiles([file('index.html', 'jello')]);
    const isSame = (await list(sandbox)).map(({ version }, index) => version === before[index]?.version);
    assert.deepEqual(isSame, [true, false, true]);
  },

  async 'answers many calls at once, each with its own result'({ sandbox }) {
    const names = times(8, (index) => `file-${index}`);
    await Promise.all(names.map((name) => sandbox.writeFiles([file(name, name.repeat(20_000))])));
    const texts = await Promise.all(names.map((name) => textOf(sandbox, name)));
    assert.ok(texts.every((text, index) => text === names[index]?.repeat(20_000)));
  },

  async 'is reported as lost by every call once it is gone'({ sandbox, provider }) {
    const { signal } = new AbortController();
    await sandbox.previewAddress();
    await (await provider.connect(sandbox.id))?.destroy();

    for (const call of [
      () => sandbox.realPaths(['index.html']),
      () => textOf(sandbox, 'index.html'),
      () => sandbox.writeFiles([file('a')]),
      () => sandbox.writeLinks([{ path: 'a', target: 'b' }]),
      () => sandbox.deleteFiles(['a']),
      () => list(sandbox, { under: [] }),
      () => sandbox.spawn('true', { kind: 'command', onOutput() {} }),
      () => sandbox.previewAddress(),
      () => sandbox.fetchPreview('/', { signal }),
      () => sandbox.keepAlive(60_000),
    ]) {
      await refuses('sandbox_lost', call);
    }
    assert.equal(await provider.connect(sandbox.id), undefined);
    await sandbox.stop();
    await sandbox.destroy();
  },

  async 'connects to nothing for an id that it never gave'({ sandbox, provider }) {
    for (const id of ['neverheardofit', `../${sandbox.id}`, sandbox.id.slice(0, -1)])
      assert.equal(await provider.connect(id), undefined);
  },
};
