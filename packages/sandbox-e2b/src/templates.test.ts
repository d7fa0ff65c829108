import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadTemplate, type Template } from '@buildloop/core';
import { describe, expect, it } from 'vitest';
import { file, list, plainType, START, sh, TEMPLATE, textOf, useProviders } from '../test/fixtures.js';
import { withStandIn } from '../test/use-stand-in.js';
import { buildE2bTemplate } from './index.js';

describe.runIf(withStandIn)('templates, on the stand-in', () => {
  const { standIn, provider } = useProviders();
  const template = (id: string, rest: Partial<Template> = {}): Template => ({ ...TEMPLATE, id, ...rest });
  const buildsOf = (id: string) => standIn.builds.filter(({ name }) => name.startsWith(`buildloop-${id}-`));

  describe('built on first use', () => {
    it('is built once for all who ask, with progress, and found by the next provider', async () => {
      const [first, next] = [provider(), provider()];
      await Promise.all([1, 2, 3].map(() => first.create(template('once'))));
      await next.create(template('once'));

      expect(buildsOf('once')).toMatchObject([{ fromImage: 'node:24-bookworm', cpuCount: 2, memoryMB: 2_048 }]);
      expect([...new Set(first.progress)]).toEqual([
        expect.stringMatching(/^Building/),
        expect.stringMatching(/^Installing/),
      ]);
      expect(next.progress).toEqual([]);
    });

    it("waits for another process's build when E2B cancels its own for that one", async () => {
      const shared = template('shared', { installCommand: 'until [ -e go ]; do sleep 0.05; done' });
      const [first, second] = [provider(), provider()];
      const creations = [first.create(shared)];
      await expect.poll(() => first.progress).toHaveLength(2);
      creations.push(second.create(shared));
      await expect.poll(() => [first.progress.length, second.progress.length]).toEqual([3, 2]);
      await writeFile(join(buildsOf('shared')[1].disk, 'home/app/go'), '');

      await Promise.all(creations);
      expect(buildsOf('shared')).toMatchObject([{ status: 'error' }, { status: 'ready' }]);
    });

    it("is built again for another image, size or `env`, and prefers the project type's image", async () => {
      for (const options of [{}, { image: 'node:22' }, { cpus: 4 }, { memoryMb: 512 }, { env: { A: 'b' } }])
        await provider(options).create(template('varied'));
      await provider({ image: 'node:22' }).create(template('own', { image: 'mine:1' }));

      expect(buildsOf('varied')).toMatchObject([{}, { fromImage: 'node:22' }, { cpuCount: 4 }, { memoryMB: 512 }, {}]);
      expect(buildsOf('own')).toMatchObject([{ fromImage: 'mine:1' }]);
    });

    it('keeps bytes, modes, links and odd names', async () => {
      const names = [
        '-rf',
        ' a  b ',
        `it's "so"`,
        '$(id)',
        '*?[a]',
        'line\nbreak',
        'back\\slash',
        '食譜 🍜',
        'n'.repeat(250),
      ];
      const everyByte = Buffer.from(Array.from({ length: 256 }, (_, index) => index));
      const files = [
        ...names.map((name) => file(`${name}/${name}`, name, 0o644)),
        file('.dockerignore', '*', 0o400),
        file('bytes', everyByte, 0o777),
        file('empty', '', 0o600),
      ];
      const links = ['../nowhere', '/etc', `é${'t'.repeat(200)}`].map((target, index) => ({
        path: `links/${index}`,
        target,
      }));
      const sandbox = await provider().create(template('odd', { files, links }));

      expect(Object.fromEntries((await list(sandbox)).map(({ path, target, mode }) => [path, target ?? mode]))).toEqual(
        Object.fromEntries([
          ...files.map(({ path, mode }) => [path, mode]),
          ...links.map(({ path, target }) => [path, target]),
        ]),
      );
      const reads = await sandbox.readFiles(
        files.map(({ path }) => path),
        { maxBytes: 1_000 },
      );
      expect(reads).toEqual(files.map(({ bytes }) => ({ kind: 'file', bytes })));
    });

    it('gives `env` to the install as text, and leaves it in neither the log nor the template', async () => {
      const TOKEN = `hunter2 it's "$(id)"\nnext`;
      const installCommand = 'printf %s "$CI $TOKEN" | base64 > seen';
      const sandbox = await provider({ env: { TOKEN } }).create(template('env', { installCommand }));

      expect(atob(await textOf(sandbox, 'seen'))).toBe(`true ${TOKEN}`);
      expect(buildsOf('env')[0].log.join()).not.toContain('hunter2');
      expect(await sh(sandbox, 'grep -rl hunter2 ~')).toEqual({ code: 1, output: '' });
    });

    it("fails with the end of a long log, and does not take the failed build's name for a template", async () => {
      const broken = template('broken', { installCommand: 'seq 5000; echo "no such" package >&2; exit 7' });
      for (const attempt of [1, 2]) {
        const error = await provider()
          .create(broken)
          .catch((thrown) => thrown);
        expect(error).toMatchObject({
          code: 'install_failed',
          message: expect.stringMatching(/status 7.*5000\nno such package$/s),
        });
        expect(error.message.length).toBeLessThan(5_000);
        expect(buildsOf('broken')).toHaveLength(attempt);
      }
    });

    it('gives up at the deadline, and the build then ends by itself', async () => {
      const slow = template('slow', { installCommand: 'sleep 300' });
      await expect(provider({ installTimeoutMs: 3_000 }).create(slow)).rejects.toMatchObject({
        code: 'install_failed',
        message: expect.stringContaining('took more than 3 s'),
      });
      await expect.poll(() => buildsOf('slow')[0].status).toBe('error');
    });

    it('stops waiting when the provider closes', async () => {
      const own = provider();
      const creation = own.create(template('closed', { installCommand: 'sleep 300' })).catch((error) => error);
      await expect.poll(() => own.progress).toHaveLength(2);
      await own.close();
      expect(await creation).toMatchObject({ code: 'closed' });
    });

    it('does not blame the template for a build that E2B refuses', async () => {
      standIn.fail(/^POST \/v3\/templates/, 400, 'CPU count exceeds team limits');
      await expect(provider({ cpus: 64 }).create()).rejects.toMatchObject({
        code: 'sandbox_unavailable',
        retryable: false,
        message: expect.stringMatching(/CPU count exceeds.*Check the options/),
      });
    });
  });

  describe('built ahead of time', () => {
    it('is found by its options or by its name, and nothing is installed again', async () => {
      const type = await plainType('echo $RANDOM$RANDOM > installed');
      const name = await buildE2bTemplate(type, { ...standIn.options, memoryMb: 1_024 });
      const loaded = await loadTemplate(type);
      const providers = [provider({ memoryMb: 1_024 }), provider({ template: name })];
      const [found, named] = await Promise.all(
        providers.map(async (each) => textOf(await each.create(loaded), 'installed')),
      );

      expect(buildsOf(loaded.id)).toMatchObject([{ name, memoryMB: 1_024 }]);
      expect([found, named]).toEqual([expect.stringMatching(/^\d+\n$/), found]);
      expect(providers.flatMap(({ progress }) => progress)).toEqual([]);
    });

    it('can be aborted', async () => {
      const controller = new AbortController();
      const onProgress = (message: string) =>
        message.startsWith('Installing') && controller.abort(new Error('Enough.'));
      const options = { ...standIn.options, signal: controller.signal, onProgress };
      await expect(buildE2bTemplate(await plainType('sleep 300'), options)).rejects.toThrow('Enough.');
    });
  });

  describe("of the host's own", () => {
    it('gets the project template, in place of any other that it holds', async () => {
      const name = await buildE2bTemplate(await plainType(), standIn.options);
      const sandbox = await provider({ template: name }).create();

      expect((await list(sandbox)).map(({ path }) => path)).toEqual(['bin/run me.sh', 'index.html', 'start']);
      expect(await textOf(sandbox, 'node_modules/dep.js')).toBe('original\n');
    });

    it('is not paused during a long install', async () => {
      const installCommand = 'until [ -e go ]; do sleep 0.05; done';
      const calls = standIn.calls.length;
      const creation = provider({ template: 'base' }).create({ ...TEMPLATE, links: [], installCommand });
      await expect.poll(() => standIn.calls.slice(calls).filter((call) => START.test(call))).toHaveLength(3);
      const [id] = standIn.alive();
      await standIn.skip(300_000);

      expect(standIn.calls.slice(calls).join()).not.toContain('connect');
      expect(standIn.machineOf(id).state).toBe('running');
      await (await provider().connect(id)).writeFiles([file('go')]);
      await creation;
    });

    it('leaves no sandbox when the install fails', async () => {
      const creation = provider({ template: 'base' }).create(template('fails', { installCommand: 'exit 7' }));
      await expect(creation).rejects.toMatchObject({ code: 'install_failed' });
      expect(standIn.alive()).toEqual([]);
    });

    it("says why the project's folder cannot be emptied, and blames no network", async () => {
      const frame = (message: object, flag = 0) => {
        const json = Buffer.from(JSON.stringify(message));
        return Buffer.concat([Buffer.from([flag, 0, 0, 0, json.length]), json]);
      };
      const events = [
        { start: { pid: 7 } },
        { data: { stderr: btoa('rm: cannot remove kept: Permission denied') } },
        { end: { exitCode: 1, exited: true } },
      ];
      const body = Buffer.concat([...events.map((event) => frame({ event })), frame({}, 2)]);
      standIn.during(
        START,
        ({ response }) => response.writeHead(200, { 'content-type': 'application/connect+json' }).end(body),
        1,
      );

      await expect(provider({ template: 'base' }).create()).rejects.toMatchObject({
        retryable: false,
        message: expect.stringMatching(/cannot remove.*Permission denied.*must be owned by/s),
      });
      expect(standIn.alive()).toEqual([]);
    });

    it('is named in the error if E2B does not have it', async () => {
      await expect(provider({ template: 'misspelt' }).create()).rejects.toThrow(/no finished template called misspelt/);
    });
  });
});
