import { inspect } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import { CREATE, file, preview, START, serve, sh, start, textOf, useProviders } from '../test/fixtures.js';
import { withStandIn } from '../test/use-stand-in.js';
import { e2bSandbox } from './index.js';

const MINUTE = 60_000;
const RUN = 'POST /process.Process/Start';
const CONNECT = /connect$/;

it.each([
  [{ apikey: 'x' }, /apikey/],
  [{ apiKey: 'e2b_secret\n' }, /apiKey: must be a key/],
  [{ domain: 'https://e2b.invalid' }, /domain/],
  [{ apiUrl: 'https://me:secret@e2b.invalid' }, /apiUrl/],
  [{ previewUrl: 'https://preview.invalid' }, /previewUrl.*\{id\}/],
  [{ env: { 'A=B': 'secret' } }, /env/],
  [{ cpus: 0.5 }, /cpus/],
  [{ template: 'mine', memoryMb: 4_096 }, /cannot be combined with `template`/],
])('refuses the options %j at once, and repeats no secret', (options, message) => {
  expect(() => e2bSandbox(options)).toThrow(message);
  expect(() => e2bSandbox(options)).not.toThrow('secret');
});

describe.runIf(withStandIn)('on the stand-in', () => {
  const { standIn, provider } = useProviders();
  const failure = (attempt: Promise<unknown>) =>
    attempt.then(
      () => expect.unreachable(),
      (error) => error,
    );

  describe('requests', () => {
    it('moves 1,000 files in two calls and reads them in one, and leaves no request behind', async () => {
      const sandbox = await provider().create();
      const files = Array.from({ length: 1_000 }, (_, index) => file(`src/${index}`, 'x'.repeat(500)));
      const paths = files.map(({ path }) => path);

      expect(await standIn.callsOf(() => sandbox.writeFiles(files))).toEqual(['POST /files', RUN]);
      expect(await standIn.callsOf(() => sandbox.readFiles(paths, { maxBytes: 500 }))).toEqual([RUN]);
      expect(await standIn.callsOf(() => sandbox.writeFiles(files.slice(0, 10)))).toEqual([RUN]);
      expect((await sh(sandbox, 'ls -A /tmp')).output).toBe('');
    });

    it('measures a request in bytes', async () => {
      const sandbox = await provider().create();
      const env = { A: '食'.repeat(30_000), B: '譜'.repeat(30_000) };
      expect((await sh(sandbox, 'printf %s "$A$B"', { env })).output).toBe(env.A + env.B);
    });

    it('removes a large request whose guest could not be started', async () => {
      const sandbox = await provider().create();
      const restore = standIn.fail(START, 502, 'The sandbox is running but port is not open');
      await failure(sandbox.writeFiles([file('large', 'x'.repeat(200_000))]));
      restore();
      expect((await sh(sandbox, 'ls -A /tmp')).output).toBe('');
    });

    it("gives `env` to commands, and keeps one command's secret out of command lines and of its guest's variables", async () => {
      const sandbox = await provider({ env: { REGION: 'north' } }).create();
      const command = 'echo "$REGION $TOKEN"; cat /proc/[0-9]*/cmdline /proc/$PPID/environ';
      const { output } = await sh(sandbox, command, { env: { TOKEN: 'hunter2' } });

      expect(output).toMatch(/^north hunter2\n.*HOME=/s);
      expect(output.match(/hunter2/g)).toHaveLength(1);
    });
  });

  describe('time', () => {
    it('puts no deadline on a dev server or a command', async () => {
      const sandbox = await provider().create();
      await sandbox.keepAlive(30 * MINUTE);
      await serve(sandbox, 'first');
      const shell = await start(sandbox, 'until [ -e go ]; do sleep 0.05; done');
      await expect.poll(() => preview(sandbox)).toBeDefined();
      await standIn.skip(20 * MINUTE);

      await sandbox.writeFiles([file('go')]);
      expect(await shell.exited).toBe(0);
      expect(await preview(sandbox)).toMatch(/^first/);
    });

    it('is paused when its time is up, and the next engine takes over its dev server', async () => {
      const sandbox = await provider().create();
      await serve(sandbox, 'first');
      await expect.poll(() => preview(sandbox)).toBeDefined();
      const answer = await preview(sandbox);
      await sandbox.keepAlive(10 * MINUTE);
      await sandbox.detach();
      await standIn.skip(10 * MINUTE);
      await preview(sandbox);
      expect(standIn.machineOf(sandbox.id).state).toBe('paused');

      const again = await provider().connect(sandbox.id);
      await serve(again, 'first', { adopt: true });
      expect(await preview(again)).toBe(answer);
    });

    it('resumes on any call if it was paused unawares, for the time that it had been promised', async () => {
      const sandbox = await provider().create();
      const machine = standIn.machineOf(sandbox.id);
      for (const call of [
        () => sandbox.keepAlive(30 * MINUTE),
        () => Promise.all([textOf(sandbox, 'index.html'), sh(sandbox, 'echo once >> count')]),
        () => sandbox.writeFiles([file('large', 'x'.repeat(200_000))]),
        () => sandbox.previewAddress(),
      ]) {
        await machine.pause();
        await call();
        expect(machine.state).toBe('running');
      }
      await standIn.skip(20 * MINUTE);
      expect(machine.state).toBe('running');
      expect(await textOf(sandbox, 'count')).toBe('once\n');
    });

    it('resumes a sandbox that E2B was pausing when its deadline was moved', async () => {
      const sandbox = await provider().create();
      const finishPause = standIn.begin(sandbox.id, 'pause');
      standIn.during(CONNECT, ({ proceed }) => Promise.all([proceed(), finishPause()]));
      await sandbox.keepAlive(30 * MINUTE);

      await standIn.skip(29 * MINUTE);
      expect(standIn.machineOf(sandbox.id).state).toBe('running');
    });

    it('reports the loss of a sandbox that E2B was removing, once it is gone', async () => {
      const sandbox = await provider().create();
      const finishKill = standIn.begin(sandbox.id, 'kill');
      await expect(provider().connect(sandbox.id)).rejects.toMatchObject({
        code: 'sandbox_unavailable',
        retryable: true,
      });

      standIn.during(CONNECT, ({ proceed }) => proceed().then(finishKill));
      await expect(sandbox.keepAlive(MINUTE)).rejects.toMatchObject({ code: 'sandbox_lost' });
    });

    it.each([
      ['its deadline is moved', (sandbox) => sandbox.keepAlive(2 * MINUTE)],
      ['another engine connects', (sandbox) => provider().connect(sandbox.id)],
    ])("gives a sandbox that is past the plan's running time a fresh start when %s", async (_when, call) => {
      const sandbox = await provider().create();
      await sandbox.writeFiles([file('note', 'kept')]);
      const held = standIn.sandboxes.get(sandbox.id);
      held.mustEndAt = 0;

      expect(await standIn.callsOf(() => call(sandbox))).toContain(`POST /sandboxes/${sandbox.id}/pause`);
      await standIn.skip(MINUTE);
      expect([held.machine.state, await textOf(sandbox, 'note')]).toEqual(['running', 'kept']);
    });

    it("gets the rest of a time that E2B cut short at the plan's limit", async () => {
      const sandbox = await provider().create();
      const machine = standIn.machineOf(sandbox.id);
      await sandbox.keepAlive(55 * MINUTE);
      await standIn.skip(50 * MINUTE);
      await sandbox.keepAlive(30 * MINUTE);
      await standIn.skip(10 * MINUTE);
      expect(machine.state).toBe('paused');

      expect(await textOf(sandbox, 'index.html')).toBe('hello');
      await standIn.skip(19 * MINUTE);
      expect(machine.state).toBe('running');
    });

    it('pauses nothing for a request that E2B finds wrong in another way', async () => {
      const sandbox = await provider().create();
      standIn.fail(/timeout$|connect$/, 400, 'Error when parsing request');
      for (const call of [() => sandbox.keepAlive(MINUTE), () => provider().connect(sandbox.id)])
        await expect(call()).rejects.toMatchObject({ code: 'sandbox_unavailable', retryable: false });
      expect(standIn.machineOf(sandbox.id).state).toBe('running');
    });

    it('stays paused after a stop, though the processes that it ended ask after it', async () => {
      const sandbox = await provider().create();
      const machine = standIn.machineOf(sandbox.id);
      const shell = await start(sandbox, 'sleep 300');
      // The pause is done, and not yet answered, when the question is.
      const asked = new Promise<() => void>((resolve) =>
        standIn.during(/^GET \/sandboxes/, ({ proceed }) => resolve(proceed), 1),
      );
      standIn.during(/pause$/, async ({ proceed }) => {
        const answer = await asked;
        await machine.pause();
        answer();
        await shell.exited.catch(() => {});
        proceed();
      });
      const calls = await standIn.callsOf(() => sandbox.stop());

      expect(calls.join()).not.toContain('connect');
      expect(machine.state).toBe('paused');
    });
  });

  describe("the plan's limit on running sandboxes", () => {
    it('asks for room once, however many calls find the sandbox paused', async () => {
      const makeRoom = vi.fn(() => other.stop().then(() => true));
      const sandbox = await provider({}, makeRoom).create();
      await standIn.machineOf(sandbox.id).pause();
      standIn.allow(1);
      const other = await provider().create();

      const calls = [textOf(sandbox, 'index.html'), sh(sandbox, 'echo once >> count'), sandbox.keepAlive(MINUTE)];
      await Promise.all(calls);
      expect([await textOf(sandbox, 'count'), makeRoom.mock.calls.length]).toEqual(['once\n', 1]);
    });

    it('stops asking for room that never comes', async () => {
      const makeRoom = vi.fn(async () => true);
      standIn.allow(0);
      await expect(provider({ template: 'base' }, makeRoom).create()).rejects.toThrow(/no more running sandboxes/);
      expect(makeRoom).toHaveBeenCalledTimes(5);
    });

    it('asks for none when it is requests that are limited', async () => {
      const makeRoom = vi.fn(async () => true);
      standIn.fail(CREATE, 429, 'Rate limit exceeded');
      await expect(provider({ template: 'base' }, makeRoom).create()).rejects.toThrow(/limit on requests/);
      expect(makeRoom).not.toHaveBeenCalled();
    });
  });

  describe('previews', () => {
    it("are public, at E2B's address, by default", async () => {
      const sandbox = await provider({ previewUrl: undefined }).create();
      const url = `https://8080-${sandbox.id}.${standIn.options.domain}`;
      expect(await sandbox.previewAddress()).toEqual({ host: '0.0.0.0', port: 8080, url });
    });

    it('can be private, with a token that is known again after a pause', async () => {
      const sandbox = await provider({ privatePreviews: true }).create();
      await sandbox.stop();
      const again = await provider({ privatePreviews: true }).connect(sandbox.id);
      await serve(again, 'first');
      const { url, headers } = await again.previewAddress();

      await expect.poll(async () => (await fetch(url, { headers })).status).toBe(200);
      expect((await fetch(url)).status).toBe(403);
    });

    it('do not stay public once the host has made them private', async () => {
      const { id } = await provider().create();
      expect(await provider({ privatePreviews: true }).connect(id)).toBeUndefined();
      expect(standIn.alive()).toEqual([]);
    });
  });

  describe('faults', () => {
    it('asks for a key if there is none', async () => {
      await expect(provider({ apiKey: undefined }).create()).rejects.toThrow(/Set E2B_API_KEY/);
    });

    it('says that a key is wrong without showing it, and takes no sandbox for lost', async () => {
      const { id } = await provider().create();
      const wrong = provider({ apiKey: 'short-wrong-key' });
      for (const error of [await failure(wrong.create()), await failure(wrong.connect(id))]) {
        expect(error).toMatchObject({ code: 'sandbox_unavailable', retryable: false });
        expect(error.message).toMatch(/Invalid API key.*Check E2B_API_KEY/);
        expect(inspect(error)).not.toContain('short-wrong-key');
      }
    });

    it.each([
      [429, /raise your E2B plan/],
      [503, /Try again/],
      [undefined, /can be reached/],
    ])('does not report a loss that the control plane cannot confirm (%s)', async (status, advice) => {
      const own = provider({ privatePreviews: true });
      const sandbox = await own.create();
      const { trafficToken } = standIn.sandboxes.get(sandbox.id);
      standIn.fail(START, 502, 'The sandbox was not found');
      if (status) standIn.fail(/sandboxes/, status, `No room for ${trafficToken}`);
      else standIn.during(/sandboxes/, ({ response }) => response.destroy());

      const calls = [textOf(sandbox, 'a'), sh(sandbox, 'true'), sandbox.keepAlive(MINUTE), own.connect(sandbox.id)];
      for (const error of await Promise.all(calls.map(failure))) {
        expect(error).toMatchObject({
          code: 'sandbox_unavailable',
          retryable: true,
          message: expect.stringMatching(advice),
        });
        expect(inspect(error)).not.toContain(trafficToken);
      }
    });

    it.each(['The sandbox was not found', 'The sandbox is running but port is not open'])(
      'does not take the proxy\'s "%s" for a loss',
      async (message) => {
        const sandbox = await provider().create();
        standIn.fail(START, 502, message, 1);
        expect(await textOf(sandbox, 'index.html')).toBe('hello');

        standIn.fail(START, 502, message);
        await expect(textOf(sandbox, 'index.html')).rejects.toMatchObject({ code: 'sandbox_unavailable' });
      },
    );

    it('kills a command whose stream was dropped, and reports a loss only when there is one', async () => {
      const sandbox = await provider().create();
      const dropped = await start(sandbox, 'echo $$; exec sleep 300');
      await expect.poll(dropped.output).toMatch(/^\d+\n/);
      standIn.machineOf(sandbox.id).cutLinks();
      expect(await dropped.exited).toBe(137);
      expect((await sh(sandbox, `kill -0 ${Number.parseInt(dropped.output(), 10)}`)).code).toBe(1);

      const lost = await start(sandbox, 'sleep 300');
      await standIn.machineOf(sandbox.id).kill();
      await expect(lost.exited).rejects.toMatchObject({ code: 'sandbox_lost' });
    });
  });

  describe('creation', () => {
    const onBase = () => provider({ template: 'base' });
    const loseAnswer = ({ response, proceed }) => {
      response.end = () => response.destroy();
      proceed();
    };

    it('labels the sandbox with its project, and makes only one when the answer is lost', async () => {
      standIn.during(CREATE, loseAnswer, 1);
      const { id } = await onBase().create(undefined, 'Café & co');

      expect(standIn.alive()).toEqual([id]);
      const { metadata } = standIn.sandboxes.get(id).request;
      expect(metadata).toMatchObject({ buildloop: 'sandbox', buildloopProject: 'Caf%C3%A9%20%26%20co' });
    });

    it('removes a sandbox whose id never arrived, and no other', async () => {
      const other = await onBase().create();
      const made = standIn.sandboxes.size;
      standIn.during(CREATE, loseAnswer);

      await expect(onBase().create()).rejects.toMatchObject({ code: 'sandbox_unavailable', retryable: true });
      expect([standIn.sandboxes.size, standIn.alive()]).toEqual([made + 1, [other.id]]);
    });

    it('removes a sandbox that arrives after the provider has closed', async () => {
      const own = onBase();
      const made = standIn.sandboxes.size;
      standIn.during(CREATE, ({ proceed }) => Promise.all([own.close(), proceed()]));

      await expect(own.create()).rejects.toMatchObject({ code: 'closed' });
      expect([standIn.sandboxes.size, standIn.alive()]).toEqual([made + 1, []]);
    });
  });
});
