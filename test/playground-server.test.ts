import { stat } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import type { BuildEvent, Client, EventOf } from '@buildloop/core/client';
import { memorySandbox, scriptedModel } from '@buildloop/core/testing';
import { describe, expect, it } from 'vitest';
import { bubblewrapWorks, chromiumPath } from './support/machine.js';
import { modelEndpoint } from './support/model-endpoint.js';
import { has } from './support/needs.js';
import { addressOf, servePlayground, visit } from './support/playground.js';
import { bash } from './support/real-project.js';
import { startExample, withoutBubblewrap } from './support/terminal.js';

const UPGRADE = {
  connection: 'upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==',
};

/** `fetch` cannot set the Host header. */
function statusOf(port: number, path: string, headers: Record<string, string> = {}) {
  return new Promise<number | undefined>((resolve, reject) => {
    const answered = (response) => {
      resolve(response.statusCode);
      response.socket.destroy();
    };
    request({ host: '127.0.0.1', port, path, headers, agent: false }, answered)
      .on('upgrade', answered)
      .on('error', reject)
      .end();
  });
}

async function next<Type extends BuildEvent['type']>(client: Client, projectId: string, type: Type, after = 0) {
  for await (const event of client.events(projectId, { after })) if (event.type === type) return event as EventOf<Type>;
  throw new Error(`No ${type} came.`);
}

describe("the playground's server", () => {
  it('answers only its own host and origin, and gives data only for its key', async () => {
    const { port, origin, pageOrigin, key, root } = await servePlayground(undefined, { sandbox: memorySandbox() });
    const authorization = `Bearer ${key}`;

    for (const [path, more, allowed] of [
      ['/api/setup', {}, 200],
      ['/vibe/projects', {}, 200],
      ['/vibe/ws', UPGRADE, 101],
    ] as const) {
      const statuses = await Promise.all(
        [
          { authorization, origin: pageOrigin, host: new URL(pageOrigin).host },
          {},
          { authorization: 'Bearer wrong' },
          { authorization, host: `rebound.example:${port}` },
          { authorization, origin: 'https://other.example' },
          { authorization, origin: `http://${'0'.repeat(32)}.buildloop.localhost:${port}` },
          { authorization, origin: 'null' },
        ].map((headers) => statusOf(port, path, { ...more, ...headers })),
      );
      expect([path, ...statuses]).toEqual([path, allowed, 403, 403, 403, 403, 403, 403]);
    }

    expect(await statusOf(port, '/', { host: `rebound.example:${port}` })).toBe(403);
    expect(await statusOf(port, '/', { host: `localhost:${port}`, accept: 'text/html' })).toBe(302);
    const page = await fetch(`${origin}/projects/any`);
    expect(page.headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
    expect(await page.text()).not.toContain(key);
    expect((await stat(join(root, 'playground', 'key'))).mode & 0o077).toBe(0);
  });

  it.runIf(has('bubblewrap', bubblewrapWorks))(
    'keeps its key and its API from code in the sandbox',
    { timeout: 300_000 },
    async () => {
      const model = scriptedModel([
        () => ({
          calls: [
            bash(
              `cat '${root}/playground/key'; env; node -e "fetch('${origin}/vibe/projects').then((r) => console.log('status', r.status))"`,
            ),
          ],
        }),
        { text: 'Done.' },
      ]);
      const { client, root, origin, key } = await servePlayground(model);
      await client.send({ projectId: 'app', prompt: 'Look around' });

      const { output } = await next(client, 'app', 'tool_result');
      expect(output).toMatch(/No such file.*ECONNREFUSED/s);
      expect(output).not.toContain(key);
    },
  );

  it("keeps the script's projects from a real model, and takes them up again after a restart", async () => {
    const first = await servePlayground(undefined, { sandbox: memorySandbox() });
    await first.client.send({ projectId: 'a', prompt: 'A habit tracker with streaks' });
    const { questionId } = await next(first.client, 'a', 'question');
    await first.close();

    const model = scriptedModel([]);
    const real = await servePlayground(model, { root: first.root, sandbox: memorySandbox() });
    expect(await real.client.projects.list()).toEqual({ projects: [] });
    await real.close();

    const { client, key } = await servePlayground(undefined, { root: first.root, sandbox: memorySandbox() });
    await client.answer({ projectId: 'a', questionId, answer: 'Tartan' });
    expect(await next(client, 'a', 'run_finished')).toMatchObject({
      status: 'completed',
      changedFiles: expect.arrayContaining(['src/App.tsx']),
    });
    expect(JSON.stringify(await client.projects.history('a'))).toContain('only those three colours');
    expect([key, model.requests]).toEqual([first.key, []]);
  });

  it('has the script say so, and change nothing, for a prompt that it has no lines for', async () => {
    const { client } = await servePlayground(undefined, { sandbox: memorySandbox() });
    // The second is a follow-up for an app that this project does not have.
    for (const [projectId, prompt] of ['A recipe box', 'Give it a dark theme'].entries()) {
      await client.send({ projectId: `${projectId}`, prompt });
      expect(await next(client, `${projectId}`, 'run_finished')).toMatchObject({
        status: 'completed',
        changedFiles: [],
      });
      const { content } = await next(client, `${projectId}`, 'step_finished');
      expect(content).toMatchObject([{ text: expect.stringMatching(/I am a script.*A habit tracker with streaks/s) }]);
    }
  });
});

describe('npm start with no prompt', { timeout: 400_000 }, () => {
  async function running(args: string[], options?: Parameters<typeof startExample>[1]) {
    const started = await startExample(args, options);
    await expect.poll(started.output, { timeout: 120_000 }).toContain('Ctrl+C');
    return { ...started, ...addressOf(started.url()) };
  }

  it.runIf(has('Chromium', chromiumPath))(
    'opens the playground, where the script plans, builds, repairs and follows up',
    async () => {
      const started = await running(['--port', '0', '--browser', `${chromiumPath}`]);
      expect(started.output()).toMatch(/a script plays.*ANTHROPIC_API_KEY/s);
      const { page, button, chat, app, done } = await visit(started.origin);
      await page.getByText('Open the address from your terminal').waitFor();
      await page.goto(started.url);

      await button('Script, not a model').click();
      expect(await page.getByRole('dialog').innerText()).toContain('ANTHROPIC_API_KEY');
      expect(page.url()).not.toContain(started.key);
      await page.keyboard.press('Escape');
      await page.getByRole('radio', { name: 'Plan' }).click();
      await button('A habit tracker with streaks').click();
      await button('Approve and build').click();
      await button('Dusk violet').click();
      await button('The checks found a problem and sent it back').click();
      await done('Tend is ready');
      expect(await chat.innerText()).toMatch(/use-habits\.ts:9.*Fixing that.*Working/s);
      await app.getByRole('button', { name: 'New habit' }).waitFor();

      await button('Give it a dark theme').click();
      await done('Tend is dark now');
      await expect.poll(() => app.locator('html').evaluate((root) => getComputedStyle(root).colorScheme)).toBe('dark');
      await button('Throw confetti when the day is done').click();
      await button('Deny').click();
      await done('The package was not installed');

      expect(await started.quit()).toBe(0);
      await expect(fetch(started.origin)).rejects.toThrow();
    },
  );

  it('refuses a second copy and a busy port, and starts again after a kill', async () => {
    const first = await running(['--port', '0', '--browser', 'none']);
    const [sameRoot, samePort] = await Promise.all([
      startExample(['--port', '0'], { after: first }),
      startExample(['--port', `${first.port}`]),
    ]);
    expect([await sameRoot.exitCode, sameRoot.output()]).toEqual([
      1,
      expect.stringContaining('Another npm start is busy'),
    ]);
    expect([await samePort.exitCode, samePort.output()]).toEqual([
      1,
      expect.stringContaining(`Port ${first.port} is in use`),
    ]);

    await first.quit('SIGKILL');
    const again = await running(['--port', '0', '--browser', 'none'], { after: first });
    expect([again.key, await again.client.projects.list()]).toEqual([first.key, { projects: [] }]);
  });

  it("without bubblewrap, runs the script but not a real model's code", async () => {
    const env = await withoutBubblewrap();
    const endpoint = await modelEndpoint([]);
    const real = await startExample(['--port', '0', '--base-url', endpoint.url, '--model', 'local'], {
      env,
      input: 'y\n',
    });
    expect([await real.exitCode, real.output()]).toEqual([1, expect.stringContaining('--isolation none')]);
    expect((await running(['--port', '0'], { env })).output()).toContain('runs without isolation');
  });

  it.each([
    [['--port', 'eighty'], '--port must be a number'],
    [['--model', 'unheard-of'], 'No provider is configured'],
    [['--prot=80'], 'Usage:'],
  ])('refuses %j', async (args, message) => {
    const started = await startExample(args);
    expect([await started.exitCode, started.output()]).toEqual([1, expect.stringContaining(message)]);
  });
});
