import { once } from 'node:events';
import { readdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { type ScriptedCall, scriptedModel } from '@buildloop/core/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { tempFolder } from './support/machine.js';
import { bash, edit, realProject, write } from './support/real-project.js';
import { tether } from './support/tether.js';

const DONE = { text: 'Done.' };

async function resultsOf(...calls: ScriptedCall[]) {
  const { prompt } = await realProject(scriptedModel([{ calls }, DONE]));
  const run = await prompt('Go');
  expect(run.status).toBe('completed');
  return { run, results: run.all('tool_result') };
}

const pageAt = async (url: string) => (await fetch(url)).text();

describe('tools on the local sandbox', { timeout: 300_000 }, () => {
  it('skips a dev-server start, and runs a production build', async () => {
    const { run, results } = await resultsOf(bash('cd . && npx vite'), bash('npx vite build && ls dist'));

    expect(results[0]?.output).toContain('The dev server is running.');
    expect(results[1]).toMatchObject({ isError: false, output: expect.stringContaining('index.html') });
    expect(run.changedFiles).toEqual([]);
  });

  it('keeps the two ends of a flood, and bounds what is streamed', async () => {
    const { run, results } = await resultsOf(bash('echo FIRST; yes | head -c 700000000; echo LAST'));

    expect(results[0]?.output).toMatch(/^FIRST\n.*left out.*LAST\n\[Exit code 0\.\]$/s);
    expect(results[0]?.output.length).toBeLessThan(33_000);
    expect(run.all('tool_output').reduce((sum, { delta }) => sum + delta.length, 0)).toBeLessThan(101_000);
  });

  it('ends all that a command started when it times out', async () => {
    const { holdStubbornly, alive, env } = await tether();
    const { prompt } = await realProject(
      scriptedModel([{ calls: [bash(`(${holdStubbornly}) & wait`, 3_000)] }, DONE]),
      { env },
    );
    const running = prompt('Go');
    await expect.poll(alive, { timeout: 240_000 }).toBe(1);

    expect((await running).all('tool_result')).toMatchObject([
      { isError: true, output: expect.stringContaining('Timed out') },
    ]);
    await expect.poll(alive).toBe(0);
  });

  it('keeps every file tool from following a link out of the project', async () => {
    const outside = await tempFolder();
    await writeFile(join(outside, 'key'), 'hush');
    const { results } = await resultsOf(
      bash(`ln -s '${outside}' out && ln -s '${outside}/key' key`),
      { name: 'read_file', input: { path: 'key' } },
      write('out/new', 'x'),
      edit('out/key', 'hush', 'x'),
      { name: 'delete_file', input: { path: 'out/key' } },
      { name: 'list_files', input: { path: 'out' } },
      { name: 'grep', input: { pattern: 'hush', path: 'out' } },
      { name: 'grep', input: { pattern: 'hush' } },
    );

    for (const result of results.slice(1, -1))
      expect(result).toMatchObject({ isError: true, output: expect.stringContaining('outside the project') });
    expect(results.at(-1)?.output).toContain('No matches');
    expect(await readdir(outside)).toEqual(['key']);
  });

  it('orders edits that reach one file by two names', async () => {
    const { results } = await resultsOf(
      bash('echo a b c > list && ln -s list alias'),
      edit('list', 'a', '1'),
      edit('alias', 'b', '2'),
      edit('./list', 'c', '3'),
      bash('cat list'),
    );

    expect(results.at(-1)?.output).toBe('1 2 3\n[Exit code 0.]');
  });
});

describe('the real dev server', { timeout: 300_000 }, () => {
  const EXIT_ROUTE = `export default { plugins: [{ name: 'exit', configureServer(server) {
    server.middlewares.use('/exit', () => process.exit(1));
    server.middlewares.use('/started', (_, response) => response.end(String(performance.timeOrigin)));
  } }] };`;
  const RESTART = { name: 'restart_preview' };

  it('comes back at the same URL when it dies', async () => {
    const { prompt } = await realProject(
      scriptedModel([{ calls: [write('vite.config.ts', EXIT_ROUTE), RESTART] }, DONE]),
    );
    const { url } = await prompt('Go');
    const started = Number(await pageAt(`${url}/started`));

    await expect(fetch(`${url}/exit`)).rejects.toThrow();

    await expect.poll(async () => Number(await pageAt(`${url}/started`))).toBeGreaterThan(started);
  });

  it("lets the model repair a project that cannot start, and never passes off another program's port", async () => {
    const model = scriptedModel([
      { calls: [write('vite.config.ts', 'throw new Error("the config is broken");'), RESTART] },
      DONE,
      { calls: [write('vite.config.ts', 'export default {};')] },
      DONE,
    ]);
    // A network of its own would hold the port meanwhile.
    const { prompt } = await realProject(model, { network: 'host' });
    const { url } = await prompt('Break it');
    const squatter = createServer((_, response) => response.end('OLD'));
    await once(squatter.listen(Number(new URL(url).port), '127.0.0.1'), 'listening');
    onTestFinished(() => void squatter.close());

    const repair = await prompt('Fix it');

    expect(repair.all('preview_failed')[0]?.logTail).toContain('the config is broken');
    expect(JSON.stringify(model.requests[2]?.messages.at(-1))).toContain('the config is broken');
    expect(repair.status).toBe('completed');
    expect(repair.url).not.toBe(url);
    expect(await pageAt(repair.url)).toContain('/src/main.tsx');
  });
});

it("reports a missing package.json, and does not install in a project above the sandbox's root", {
  timeout: 300_000,
}, async () => {
  const model = scriptedModel([
    { calls: [bash('rm package.json package-lock.json; mv node_modules modules')] },
    { text: 'Gone.' },
  ]);
  const { root, prompt } = await realProject(model, { isolation: 'none' });
  await writeFile(join(root, 'package.json'), '{ "scripts": { "postinstall": "touch installed" } }');

  expect((await prompt('Start afresh')).all('preview_failed').at(-1)?.logTail).toContain('package.json');
  expect(await readdir(root)).not.toContain('installed');
});
