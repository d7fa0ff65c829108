import { once } from 'node:events';
import { readdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { tether } from '../../../test/support/tether.js';
import { isolations, newSandbox, setUp, sh, template, textOf } from '../test/fixtures.js';
import { localSandbox } from './index.js';

afterEach(() => void vi.unstubAllEnvs());

describe.each(isolations)('templates, with isolation %s', (isolation) => {
  it('installs once, however many projects and providers there are', async () => {
    const { root, create, progress } = await setUp({ isolation });
    const random = template('echo $RANDOM$RANDOM > installed');
    const sandboxes = await Promise.all([create(random), create(random), create(random)]);
    const later = await setUp({ isolation, root });
    sandboxes.push(await later.create(random));

    expect(new Set(await Promise.all(sandboxes.map((sandbox) => textOf(sandbox, 'installed')))).size).toBe(1);
    expect(new Set(sandboxes.map(({ id }) => id)).size).toBe(4);
    expect(progress[0]).toContain('Installing');
    expect(later.progress).toEqual([]);
  });

  it('lets two providers prepare the same template at once', async () => {
    const first = await setUp({ isolation });
    const second = await setUp({ isolation, root: first.root });

    for (const sandbox of await Promise.all([first.create(), second.create()])) {
      expect(await textOf(sandbox, 'node_modules/dep.js')).toBe('original\n');
    }
    expect(await readdir(join(first.root, 'templates'))).toHaveLength(1);
  });

  it('copies, with modes and links, so that no project can change another', async () => {
    const { create } = await setUp({ isolation });
    const tools = template(
      "mkdir -p lib bin; echo 'echo one' > lib/tool; chmod +x lib/tool; ln -s ../lib/tool bin/tool",
    );
    const [first, second] = [await create(tools), await create(tools)];

    expect((await sh(first, "echo 'echo two' >> lib/tool; bin/tool")).output).toBe('one\ntwo\n');
    expect((await sh(second, 'bin/tool')).output).toBe('one\n');
    expect((await sh(await create(tools), 'bin/tool')).output).toBe('one\n');
  });

  it('makes a clean spare copy ahead of time, and gives it to one project only', async () => {
    const { root, create } = await setUp({ isolation });
    // Packages would be shared, where they can be.
    const copied = template('true');
    await sh(await create(copied), 'echo changed > index.html');
    const spares = () => readdir(join(root, 'spares')).catch(() => []);
    await expect.poll(spares).toEqual([expect.stringMatching(/^tiny/)]);
    await writeFile(join(root, 'spares', ...(await spares()), 'marker'), 'spare');

    const sandboxes = await Promise.all([create(copied), (await setUp({ isolation, root })).create(copied)]);
    const all = (path) => Promise.all(sandboxes.map((sandbox) => textOf(sandbox, path)));
    expect(await all('index.html')).toEqual(['hello', 'hello']);
    expect((await all('marker')).sort()).toEqual(['missing', 'spare']);
  });

  it.each([
    ['echo no such package; exit 7', undefined, /exit code 7.*\nno such package$/],
    ['echo fetching; sleep 300', 1_500, /took more than 1.5 s.*\nfetching$/],
  ])(
    'reports the install `%s` with its output, and tries afresh next time',
    async (command, installTimeoutMs, message) => {
      const { root, create } = await setUp({ isolation, installTimeoutMs });

      await expect(create(template(command))).rejects.toMatchObject({
        code: 'install_failed',
        message: expect.stringMatching(message),
      });
      expect(await readdir(root, { recursive: true })).toEqual(['templates']);
      expect(await textOf(await (await setUp({ isolation, root })).create(), 'index.html')).toBe('hello');
    },
  );

  it.each(['', "trap 'exit 0' TERM; "])('cancels an install on close, and keeps none of it: %s', async (trap) => {
    const { hold, alive, env } = await tether();
    const { root, provider, create } = await setUp({ isolation, env });
    const outcome = create(template(trap + hold)).catch((error) => error.code);
    await expect.poll(alive).toBe(1);

    await provider.close();

    expect(await readdir(root, { recursive: true })).toEqual(['templates']);
    expect(await outcome).toBe('closed');
    await expect.poll(alive).toBe(0);
  });
});

describe('localSandbox', () => {
  it('keeps files across a stop and a new provider, and deletes them on destroy', async () => {
    const { root, sandbox } = await newSandbox({ isolation: 'none' });
    await sh(sandbox, 'echo kept > note');
    await sandbox.stop();
    const { provider } = await setUp({ isolation: 'none', root });
    const again = (await provider.connect(sandbox.id)) ?? expect.unreachable();

    expect((await sh(again, 'cat note')).output).toBe('kept\n');
    expect(await provider.connect(`../projects/${sandbox.id}`)).toBeUndefined();
    await again.destroy();
    expect(await readdir(join(root, 'projects'))).toEqual([]);
  });

  it('is lost from the moment that it is destroyed, while its processes are still ending', async () => {
    const { sandbox } = await newSandbox({ isolation: 'none' });
    await sh(sandbox, "trap '' TERM; sleep 60 &");
    const destroyed = sandbox.destroy();

    await expect(sh(sandbox, 'true')).rejects.toMatchObject({ code: 'sandbox_lost' });
    await expect(sandbox.scan({ under: [], skip: [], maxFiles: 1 })).rejects.toMatchObject({ code: 'sandbox_lost' });
    await destroyed;
  });

  it.each([
    ['Café ../../menu', /^cafe-menu-[0-9a-f]{12}$/],
    ['食譜', /^[0-9a-f]{12}$/],
  ])('makes a plain folder name of the project id %s', async (projectId, name) => {
    const { create } = await setUp({ isolation: 'none' });

    expect((await create(template(), projectId)).id).toMatch(name);
  });

  it("keeps a project's port, unless another program has taken it", async () => {
    const { sandbox, provider } = await newSandbox({ isolation: 'none' });
    const address = await sandbox.previewAddress();
    expect(await (await provider.connect(sandbox.id))?.previewAddress()).toEqual(address);

    const other = createServer((_, response) => response.writeHead(302, { location: '/elsewhere' }).end());
    await once(other.listen(address.port, address.host), 'listening');
    onTestFinished(() => void other.close());
    expect((await sandbox.fetchPreview('/', { signal: new AbortController().signal })).status).toBe(302);
    expect((await sandbox.previewAddress()).port).not.toBe(address.port);
  });

  it('isolates by default, and says what to do where it cannot', async () => {
    const { create } = await setUp({});
    vi.stubEnv('PATH', await tempFolder());

    await expect(create()).rejects.toMatchObject({
      code: 'sandbox_unavailable',
      message: expect.stringMatching(/bubblewrap.*isolation: 'none'/),
    });
  });

  it.runIf(process.platform === 'linux')('gives the reason when a stand-in for bubblewrap fails', async () => {
    const { create } = await setUp({});
    const folder = await tempFolder();
    await writeFile(join(folder, 'bwrap'), '#!/bin/sh\necho "No permissions" >&2; exit 1', { mode: 0o755 });
    vi.stubEnv('PATH', folder);

    await expect(create()).rejects.toThrow('bubblewrap failed (No permissions)');
  });

  it('refuses an unknown isolation or option, and a root that is not a folder', async () => {
    expect(() => localSandbox({ isolation: 'off' as 'none' })).toThrow("must be 'bubblewrap' or 'none'");
    expect(() => localSandbox({ isolate: 'none' })).toThrow('"isolate"');
    const root = join(await tempFolder(), 'file');
    await writeFile(root, '');

    await expect((await setUp({ isolation: 'none', root })).create()).rejects.toMatchObject({
      code: 'file_error',
      message: expect.stringContaining('root'),
    });
  });
});
