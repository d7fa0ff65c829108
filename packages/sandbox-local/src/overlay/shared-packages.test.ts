import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, readFile, readlink, rm, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { tempFolder } from '../../../../test/support/machine.js';
import { file, newSandbox, setUp, sh, template, textOf, withOverlays } from '../../test/fixtures.js';

afterEach(() => void vi.unstubAllEnvs());

const LARGE = template(
  'mkdir -p node_modules/{a,b} && cd node_modules && echo original | tee {a,b}/index.js .hidden && head -c 8000000 /dev/urandom > large',
);
const kilobytesIn = async (folder: string) =>
  Number.parseInt((await promisify(execFile)('du', ['-sk', folder])).stdout, 10);
const packagesIn = async (sandbox) =>
  (await sandbox.scan({ under: ['node_modules'], skip: [], maxFiles: 100 })).map(({ path }) => path.slice(13)).sort();

/** Puts a `mount` that fails first on the PATH, as a stand-in for a system with no overlays. */
async function refuseMounts() {
  const folder = await tempFolder();
  await writeFile(join(folder, 'mount'), '#!/bin/sh\nexit 32', { mode: 0o755 });
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
}

describe.runIf(withOverlays())("a template's packages", () => {
  it.each(['own', 'host'] as const)(
    'are shared, and each project changes only its own: network %s',
    async (network) => {
      const { create, onHost } = await setUp({ network, root: join(await tempFolder(), 'a,b:c') });
      const [first, second] = [await create(LARGE), await create(LARGE)];
      expect(await kilobytesIn(onHost(first, '..'))).toBeLessThan(1_000);

      await sh(first, 'cd node_modules && echo more >> a/index.js && rm -r b && mkdir b && echo new > b/new.js');
      await first.writeFiles([file('node_modules/a/host.js', 'host\n'), file('node_modules/.hidden', 'mine\n')]);
      await first.deleteFiles(['node_modules/large']);

      expect(await packagesIn(first)).toEqual(['.hidden', 'a/host.js', 'a/index.js', 'b/new.js']);
      expect(await textOf(first, 'node_modules/a/index.js')).toBe('original\nmore\n');
      expect((await sh(first, 'cd node_modules; cat a/host.js .hidden; ls')).output).toBe('host\nmine\na\nb\n');
      for (const other of [second, await create(LARGE)]) {
        expect(await packagesIn(other)).toEqual(['.hidden', 'a/index.js', 'b/index.js', 'large']);
        expect((await sh(other, 'cat node_modules/{a/index.js,.hidden}')).output).toBe('original\noriginal\n');
      }
    },
  );

  it('have one mount for all handles, which outlasts the one that made it', async () => {
    const { root, sandbox } = await newSandbox({});
    await sh(sandbox, 'echo kept >> node_modules/dep.js');
    await sandbox.stop();
    const connect = async () => (await (await setUp({ root })).provider.connect(sandbox.id)) ?? expect.unreachable();
    const mountOf = async (handle) => (await sh(handle, 'stat -c %d node_modules; cat node_modules/dep.js')).output;
    const handles = await Promise.all([connect(), connect(), connect()]);

    const seen = await Promise.all(handles.map(mountOf));
    await Promise.all(handles.slice(1).map((handle) => handle.stop()));
    const late = await connect();
    seen.push(await mountOf(late));
    await handles[0].stop();
    seen.push(await mountOf(late));

    expect([...new Set(seen)]).toEqual([expect.stringMatching(/^\d+\noriginal\nkept\n$/)]);
  });

  it('can be read after a stop, and leave no folder or descriptor after a destroy', async () => {
    const { root, sandbox } = await newSandbox({});
    await sh(sandbox, 'echo more >> node_modules/dep.js');
    await sandbox.stop();
    expect(await textOf(sandbox, 'node_modules/dep.js')).toBe('original\nmore\n');
    await sandbox.destroy();

    const open = await Promise.all(
      (await readdir('/proc/self/fd')).map((fd) => readlink(`/proc/self/fd/${fd}`).catch(() => '')),
    );
    expect(open.filter((target) => target.startsWith(root) || target.startsWith('mnt:'))).toEqual([]);
    expect(await readdir(join(root, 'projects'))).toEqual([]);
  });

  it('can be removed and installed afresh by a command', async () => {
    const { create } = await setUp({});
    const sandbox = await create(LARGE);

    expect((await sh(sandbox, 'rm node_modules')).code).toBe(1);
    expect(await packagesIn(sandbox)).toHaveLength(4);
    const afresh =
      'rm -r ./node_modules/ index.html && rm -r node_modules && mkdir -p node_modules/a && touch node_modules/a/new';
    expect(await sh(sandbox, afresh)).toEqual({ code: 0, output: '' });
    expect(await packagesIn(sandbox)).toEqual(['a/new']);
    expect(await textOf(sandbox, 'index.html')).toBe('missing');
  });

  it("give way to those that the host's user has installed by hand", async () => {
    const { sandbox, provider, onHost } = await newSandbox({});
    await sandbox.stop();
    await writeFile(onHost(sandbox, 'node_modules/mine.js'), '');

    expect(await packagesIn(await provider.connect(sandbox.id))).toEqual(['mine.js']);
  });

  it('are missing, and never mixed with a later install, once the template has been deleted', async () => {
    const { root, sandbox, provider, create } = await newSandbox({});
    await sh(sandbox, 'touch node_modules/added');
    await rm(join(root, 'templates'), { recursive: true });
    await create();

    await sandbox.keepAlive();
    expect(await textOf(sandbox, 'index.html')).toBe('hello');
    await expect(sh(sandbox, 'true')).rejects.toMatchObject({ code: 'sandbox_lost' });
    await sandbox.stop();
    const again = await provider.connect(sandbox.id);
    expect(await packagesIn(again)).toEqual([]);
    expect(await textOf(again, 'index.html')).toBe('hello');
  });

  it('are still shared after a mount that could not be had for a while', async () => {
    const { sandbox, provider, onHost } = await newSandbox({});
    await sandbox.stop();
    const holder = spawn('flock', ['-s', onHost(sandbox, '../packages/lock'), '-c', 'echo held; cat']);
    await once(holder.stdout, 'data');
    const again = await provider.connect(sandbox.id);

    await expect(sh(again, 'true')).rejects.toMatchObject({ code: 'sandbox_unavailable', retryable: true });
    holder.stdin.end();
    await once(holder, 'close');
    expect(await textOf(again, 'node_modules/dep.js')).toBe('original\n');
  });

  it.each(['from the start', 'after the first project'])('are copied if mounts fail %s', async (when) => {
    const { create, onHost } = await setUp({});
    if (when !== 'from the start') expect(existsSync(onHost(await create(), 'node_modules/dep.js'))).toBe(false);
    await refuseMounts();
    const sandbox = await create();

    expect(await readFile(onHost(sandbox, 'node_modules/dep.js'), 'utf8')).toBe('original\n');
    expect((await sh(sandbox, 'cat node_modules/dep.js')).output).toBe('original\n');
  });
});
