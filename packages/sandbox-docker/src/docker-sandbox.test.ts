import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import Docker from 'dockerode';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { dockerOptions, useDocker, withDocker } from '../../../test/support/docker.js';
import { tempFolder } from '../../../test/support/machine.js';
import { providerModule } from '../../../test/support/provider-module.js';
import { file, sh, start, template, textOf } from '../../sandbox-local/test/fixtures.js';
import { docker, leftovers, setUp, standInRegistry } from '../test/fixtures.js';
import { dockerSandbox } from './index.js';
import { reap } from './reaper.js';

afterEach(() => void vi.unstubAllEnvs());

const named = (id: string, installCommand?: string) => ({ ...template(installCommand), id });
const inspect = async (id: string) => JSON.parse(await docker('inspect', '--type=container', id))[0];
const SERVER = `node -e 'require("http").createServer((_, reply) => reply.end("mine")).listen(8080)'`;
const ask = (address: string) => `timeout 2 bash -c ': > /dev/tcp/${address}/8080' 2>/dev/null && echo reached`;

describe.runIf(withDocker)('on a real engine', () => {
  useDocker();

  describe('a container', () => {
    it('is hardened by default, and needs no options where the default image is there', async () => {
      await docker('tag', dockerOptions.image, 'node:24-bookworm');
      const sandbox = await setUp({}, {}).create();
      const probe = `id -u; grep -E '^(CapBnd|NoNewPrivs)' /proc/self/status; cat /proc/1/comm; touch /usr/x`;

      expect((await sh(sandbox, probe)).output).toMatch(/^1000\nCapBnd:\s0{16}\nNoNewPrivs:\s1\ndocker-init\n.*denied/);
      expect(await inspect(sandbox.id)).toMatchObject({
        Name: expect.stringMatching(/^\/buildloop-cafe-/),
        Mounts: [],
        HostConfig: { Memory: 2 ** 31, MemorySwap: 2 ** 31, CpuQuota: 200_000, PidsLimit: 1_024, Privileged: false },
        NetworkSettings: { Ports: { '8080/tcp': [{ HostIp: '127.0.0.1' }] } },
      });
    });

    it('gets the port after the last one given, by any provider, and passes over one that is taken', async () => {
      const portOf = async (sandbox) => Number(new URL((await sandbox.previewAddress()).url).port);
      const first = await setUp().create();
      const port = await portOf(first);
      await first.destroy();
      const squatter = createServer()
        .on('error', () => {})
        .listen(port + 1, '127.0.0.1');
      onTestFinished(() => void squatter.close());

      const ahead = ((await portOf(await setUp().create())) - port + 28_232) % 28_232;
      expect([ahead >= 2, ahead < 20]).toEqual([true, true]);
      expect(await docker('volume', 'ls', '-q')).toMatch(/^buildloop-port-\d+$/m);
    });

    it('cannot reach another, unless they are given one network', async () => {
      async function reaches(options = {}) {
        const { create } = setUp(options);
        const [one, other] = [await create(), await create()];
        await start(one, SERVER);
        const [{ IPAddress }] = Object.values((await inspect(one.id)).NetworkSettings.Networks);
        await expect.poll(async () => (await sh(one, ask(IPAddress))).output).toBe('reached\n');
        const { output } = await sh(other, ask(IPAddress));
        await Promise.all([one.destroy(), other.destroy()]);
        return output !== '';
      }
      await docker('network', 'create', '--subnet', '10.214.7.0/24', 'together');

      expect([await reaches(), await reaches({ network: 'together' })]).toEqual([false, true]);
    });

    it("routes a cloud's metadata addresses to itself and its own bridge", async () => {
      const { output } = await sh(await setUp().create(), 'cat /proc/net/fib_trie /proc/net/route');

      const local = [...output.matchAll(/(\S+)\s+\/32 host LOCAL/g)].map(([, address]) => address);
      expect(local).toEqual(expect.arrayContaining(['169.254.169.254', '169.254.170.2', '169.254.170.23']));
      // 169.254.0.0/16 with no gateway, in the kernel's byte order.
      expect(output).toMatch(/^eth0\s0000FEA9\s00000000(\s\d+){4}\s0000FFFF/m);
    });

    it('says that memory ran out, what to do, and lives on', async () => {
      const sandbox = await setUp({ limits: { memoryMb: 200 } }).create();

      expect(await sh(sandbox, `exec node -e 'const all = []; for (;;) all.push(Buffer.alloc(1e7, 1))'`)).toEqual({
        code: 137,
        output: expect.stringMatching(/Out of memory.*200 MB.*limits\.memoryMb/),
      });
      expect(await sh(sandbox, 'kill -9 $$')).toEqual({ code: 137, output: '' });
    });

    it('can end a command that has used up its processes', async () => {
      const sandbox = await setUp({ limits: { pids: 64 } }).create();
      const shell = await start(sandbox, 'for n in {1..100}; do sleep 300 & done 2> complaints; wait');
      await expect.poll(() => textOf(sandbox, 'complaints')).toContain('fork');
      await shell.kill();

      expect(await sh(sandbox, 'pgrep -c sleep')).toEqual({ code: 1, output: '0\n' });
    });

    it('is not lost when a command kills all that it can', async () => {
      const sandbox = await setUp().create();

      expect(await sh(sandbox, 'pkill node; pkill -f node; echo spared')).toMatchObject({ code: 143 });
      expect(await sh(sandbox, 'kill -9 -1; sleep 300')).toMatchObject({ code: 137 });
      expect(await sh(sandbox, 'pgrep -c sleep; cat index.html')).toMatchObject({ output: '0\nhello' });
    });

    it('is unavailable while it is paused, and not lost', async () => {
      const { provider, create } = setUp();
      const { id } = await create();
      await docker('pause', id);
      const sandbox = await provider.connect(id);

      await expect(textOf(sandbox, 'index.html')).rejects.toMatchObject({ code: 'sandbox_unavailable' });
      await docker('unpause', id);
      expect(await textOf(sandbox, 'index.html')).toBe('hello');
    });

    it("gets the host's registry, proxy and certificates, and no password or other variable", async () => {
      const certificate = join(await tempFolder(), 'ca.pem');
      await writeFile(certificate, 'a certificate');
      vi.stubEnv('ANTHROPIC_API_KEY', 'hush');
      vi.stubEnv('npm_config_registry', 'http://127.0.0.1:9/npm/');
      vi.stubEnv('HTTPS_PROXY', 'http://me:hush@127.0.0.1:9');
      vi.stubEnv('SSL_CERT_FILE', certificate);
      const { create } = setUp({ env: { GREETING: 'hello' } });
      const sandbox = await create(named('proxied', '[[ $HTTPS_PROXY == *me:hush@* && -z $ANTHROPIC_API_KEY ]]'));

      const { output } = await sh(
        sandbox,
        'echo $GREETING $HTTPS_PROXY; npm config get registry; cat "$SSL_CERT_FILE"',
      );
      expect(output).toBe('hello http://127.0.0.1:9\nhttp://127.0.0.1:9/npm/\na certificate');
      const container = await inspect(sandbox.id);
      const image = await docker('history', '--no-trunc', container.Image);
      expect((await sh(sandbox, 'env')).output + JSON.stringify(container) + image).not.toContain('hush');
    });

    it('takes batch after batch of files with no further call to the engine', async () => {
      const sandbox = await setUp().create();
      await sandbox.writeFiles([file('first')]);
      const dial = vi.spyOn(Object.getPrototypeOf(new Docker().modem), 'dial');
      onTestFinished(() => dial.mockRestore());
      for (const batch of ['a', 'b'])
        await sandbox.writeFiles(Array.from({ length: 500 }, (_, n) => file(`${batch}/${n}`)));

      expect((await sh(sandbox, 'find a b -type f | wc -l')).output).toBe('1000\n');
      expect(dial.mock.calls.filter(([{ path }]) => !path.includes('prune'))).toEqual([]);
      await sandbox.previewAddress();
      expect(dial).toHaveBeenCalled();
    });
  });

  describe('a template', () => {
    it('is installed once, however many projects and providers there are', async () => {
      const random = named('random', 'echo $RANDOM$RANDOM > installed');
      const [first, later] = [setUp(), setUp()];
      const sandboxes = [
        ...(await Promise.all([first.create(random), first.create(random)])),
        await later.create(random),
      ];

      expect(new Set(await Promise.all(sandboxes.map((sandbox) => textOf(sandbox, 'installed')))).size).toBe(1);
      expect([first.progress, later.progress]).toEqual([Array(2).fill(expect.stringContaining('Installing')), []]);
    });

    it.each([
      ['echo no such package; exit 7', undefined, /exit code 7.*\nno such package$/],
      ['echo fetching; sleep 300', 1_500, /took more than 1.5 s.*\nfetching$/],
    ])('whose install `%s` fails leaves no container, network or image', async (command, installTimeoutMs, message) => {
      await expect(
        setUp({ installTimeoutMs, installNetwork: undefined }).create(named('fails', command)),
      ).rejects.toMatchObject({
        code: 'install_failed',
        message: expect.stringMatching(message),
      });
      expect([await leftovers(), await docker('images', '-q', 'buildloop-template:fails*')]).toEqual([[], '']);
    });

    it('has its install cancelled by a close', async () => {
      const { provider, create } = setUp();
      const outcome = create(named('slow', 'sleep 300')).catch(({ code }) => code);
      await expect.poll(async () => docker('top', (await leftovers())[0].split(' ')[1])).toContain('sleep 300');
      await provider.close();

      expect([await leftovers(), await outcome]).toEqual([[], 'closed']);
    });

    async function imageWith(name: string, change: string) {
      const container = await docker('create', dockerOptions.image, 'true');
      await docker('commit', `--change=${change}`, container, name);
      await docker('rm', container);
      return name;
    }

    it("is installed again when env changes, and never under its image's NODE_ENV", async () => {
      const image = await imageWith('production', 'ENV NODE_ENV=production');
      const from = { ...named('flavoured'), image, installCommand: 'echo "$FLAVOUR$NODE_ENV" > installed' };
      for (const FLAVOUR of ['one', 'two'])
        expect((await sh(await setUp({ env: { FLAVOUR } }).create(from), 'cat installed')).output).toBe(`${FLAVOUR}\n`);
    });

    it('is told if its image has a volume where projects go', async () => {
      const image = await imageWith('voluminous', 'VOLUME /workspace');
      await expect(setUp().create({ ...named('volume'), image })).rejects.toThrow(
        /cannot run projects: it makes \/workspace a volume/,
      );
    });

    it('has its own image pulled, with progress, and is told if that cannot run projects', async () => {
      const registryAuth = await standInRegistry();
      const { create, progress } = setUp({ registryAuth });
      const image = `${registryAuth.serveraddress}/bare`;

      await expect(create({ ...named('bare'), image })).rejects.toThrow(/bare cannot run projects.*Use one with Bash/);
      expect(progress.slice(0, 2)).toEqual([expect.stringContaining(image), expect.stringMatching(/\d+ MB so far/)]);
      expect(await leftovers()).toEqual([]);
    });

    it("says what to do if its image is missing, and sends no other registry's password", async () => {
      const registryAuth = await standInRegistry();
      const image = `${registryAuth.serveraddress}/nothing:1`;

      await expect(setUp({ registryAuth, image }).create()).rejects.toThrow(
        /nothing:1 is missing.*not found.*docker pull/,
      );
      const elsewhere = { ...registryAuth, serveraddress: '127.0.0.1:9' };
      await expect(setUp({ registryAuth: elsewhere, image }).create()).rejects.toThrow(/no basic auth.*registryAuth/);
    });
  });

  it.each([
    [{ runtime: 'runsc-that-is-not-there' }, /Docker says ".*runtime.*runsc-that-is-not-there/i],
    [{ network: 'not-there' }, /Docker says "network not-there not found/],
  ])('the option %j gives the reason, and leaves nothing behind', async (options, message) => {
    await expect(setUp(options).create()).rejects.toThrow(message);
    expect(await leftovers()).toEqual([]);
  });

  it('says so when the range of addresses is full', async () => {
    const { create } = setUp({ subnet: '10.214.9.0/29' });
    await create();
    await expect(create()).rejects.toThrow(/10\.214\.9\.0\/29 is full/);
  });

  it('removes the container of an engine that was killed once its idle time is up, and the reaper its network', async () => {
    const built = (path: string) => JSON.stringify(new URL(`../../core/dist/${path}.js`, import.meta.url));
    const program = `
      const { Orchestrator, defineProjectType } = await import(${built('index')});
      const { scriptedModel } = await import(${built('testing')});
      const sandbox = (await import(${JSON.stringify(providerModule('docker', dockerOptions))})).default();
      const template = { folder: ${JSON.stringify(await tempFolder().then((folder) => writeFile(join(folder, 'a'), '').then(() => folder)))} };
      const devCommand = ${JSON.stringify(`echo http://localhost:8080; ${SERVER}`)};
      const projectTypes = [defineProjectType({ name: 'web', template, installCommand: 'true', devCommand })];
      const builder = new Orchestrator({ models: { default: scriptedModel([]) }, sandbox, projectTypes, idleTimeoutMs: 3000 });
      await builder.projects.create({ projectId: 'orphan' });
      const { url } = await builder.projects.openPreview('orphan');
      process.stdout.write(await (await fetch(url)).text(), () => process.kill(process.pid, 'SIGKILL'));`;
    const host = spawn(process.execPath, ['--input-type=module', '--eval', program], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void host.kill('SIGKILL'));
    expect(String(await once(host.stdout, 'data'))).toBe('mine');

    await expect.poll(leftovers).toEqual([expect.stringMatching(/^network buildloop-orphan/)]);
    await docker('create', '--name=unstarted', '--label=buildloop.sandbox=unstarted', dockerOptions.image, 'true');
    await docker('create', '--name=not-ours', dockerOptions.image, 'true');
    const alive = await setUp().create();
    await reap(new Docker());
    expect(await leftovers()).toHaveLength(4);
    // Docker counts ages in whole seconds.
    await expect
      .poll(() => reap(new Docker(), 0).then(() => leftovers()))
      .toEqual([`container ${alive.id}`, `network ${alive.id}`]);
    expect(await docker('rm', 'not-ours')).toBe('not-ours');
  });
});

it('with no engine, says where it looked and what to do', async () => {
  const socket = `unix://${await tempFolder()}/none.sock`;
  vi.stubEnv('DOCKER_HOST', socket);
  const { provider, create } = setUp();

  for (const attempt of [create(), provider.connect('buildloop-a')]) {
    const { code, message } = await attempt.catch((error) => error);
    expect([code, message]).toEqual([
      'sandbox_unavailable',
      expect.stringContaining(`${socket} (ENOENT). Start Docker`),
    ]);
  }
});

it.each([
  [{ limits: { memoryMb: 0 } }, 'limits.memoryMb'],
  [{ network: 'host' }, 'network: must be a network that can publish'],
  [{ subnet: '10.0.0.0/30' }, 'subnet'],
  [{ memory: 1 }, 'memory'],
])('refuses the options %j by name', (options, message) => {
  expect(() => dockerSandbox(options)).toThrow(message);
});
