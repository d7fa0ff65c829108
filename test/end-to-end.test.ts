import { setTimeout } from 'node:timers/promises';
import { createAnthropic } from '@ai-sdk/anthropic';
import { defineTool } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { fromAiSdk } from '@buildloop/provider-adapters';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { anthropicSse } from '../packages/provider-adapters/test/anthropic-wire.js';
import { isolations } from '../packages/sandbox-local/test/fixtures.js';
import { openPage } from './support/browser.js';
import { chromiumPath } from './support/machine.js';
import { modelEndpoint } from './support/model-endpoint.js';
import { has } from './support/needs.js';
import { bash, edit, realProject, write } from './support/real-project.js';

const COUNTER = `import { Coffee } from 'lucide-react';
import { useState } from 'react';

export function Counter() {
  const [cups, setCups] = useState(0);
  return (
    <button type="button" className="bg-primary" onClick={() => setCups(cups + 1)}>
      <Coffee /> Cafés today: {cups}
    </button>
  );
}
`;
const APP = `import { Counter } from '@/components/Counter';

export default function App() {
  return <Counter />;
}
`;
const COUNTER_PATH = 'src/components/Counter.tsx';

describe.runIf(has('Chromium', chromiumPath))('from prompt to page', { timeout: 300_000 }, () => {
  it.each(isolations)(
    "builds from Anthropic's wire, and changes the open page with no reload (%s)",
    async (isolation) => {
      const endpoint = await modelEndpoint(
        [
          {
            thinking: 'One counter will do.',
            calls: [
              write(COUNTER_PATH, COUNTER),
              write('src/App.tsx', APP),
              write('.mana/memory.md', 'Counts cups.'),
              bash('npm run typecheck'),
            ],
          },
          { text: 'The counter is ready.' },
          {
            calls: [
              edit(COUNTER_PATH, 'Cafés today', 'Thés today'),
              edit(COUNTER_PATH, 'bg-primary', 'bg-primary underline'),
              edit('.mana/memory.md', 'cups', 'cups of tea'),
            ],
          },
          { text: 'It counts tea now.' },
        ].map(anthropicSse),
      );
      const anthropic = createAnthropic({ baseURL: endpoint.url, apiKey: 'test-key' });
      const { builder, prompt } = await realProject(fromAiSdk(anthropic('claude-sonnet-5-5')), { isolation });

      const first = await prompt('Count my coffees');
      expect(first).toMatchObject({
        status: 'completed',
        changedFiles: ['.mana/memory.md', 'src/App.tsx', COUNTER_PATH],
      });
      expect(first.all('tool_result').filter(({ isError }) => isError)).toEqual([]);
      expect(first.usage.costUsd).toBeGreaterThan(0);
      const chunks = first.all('file_streaming_chunk').filter(({ path }) => path === COUNTER_PATH);
      expect(chunks.map(({ delta }) => delta).join('')).toBe(COUNTER);

      const { page, errors } = await openPage(first.url);
      const button = page.getByRole('button');
      await button.click();
      await expect.poll(() => button.textContent()).toBe(' Cafés today: 1');
      await page.evaluate('window.sameDocument = true');

      const second = await prompt('Tea instead');
      expect(second).toMatchObject({ status: 'completed', url: first.url });
      await expect.poll(() => button.textContent()).toBe(' Thés today: 1');
      await expect.poll(() => button.evaluate((node) => getComputedStyle(node).textDecorationLine)).toBe('underline');
      expect(await page.evaluate('window.sameDocument')).toBe(true);
      expect(errors).toEqual([]);

      const [, , third] = endpoint.requests;
      expect(JSON.stringify(third?.messages.at(0))).toContain('Count my coffees');
      expect(JSON.stringify(third?.messages.at(-1))).toMatch(/Counter\.tsx.*Counts cups\..*Tea instead/);

      await builder.close();
      await expect(fetch(first.url)).rejects.toThrow();
    },
  );

  it('shows the second of two quick writes to one file', async () => {
    const heading = (text: string) =>
      write('src/App.tsx', `export default function App() { return <h1>${text}</h1>; }`);
    // Left to itself, Vite's watcher reports the first write at once, and then nothing for 50 ms.
    let url = '';
    const untilServed = defineTool({
      name: 'until_served',
      description: 'Waits until the dev server has noticed a write.',
      input: z.object({ text: z.string() }),
      access: 'exclusive',
      async execute({ text }) {
        while (!(await (await fetch(`${url}/src/App.tsx`)).text()).includes(text)) await setTimeout(2);
      },
    });
    const rounds = ['one', 'two', 'three'];
    const quickWrites = (text: string) => [
      heading(`before ${text}`),
      { name: 'until_served', input: { text: `before ${text}` } },
      heading(text),
    ];
    const model = scriptedModel([
      { calls: [heading('ready')] },
      { text: 'Done.' },
      ...rounds.flatMap((text) => [{ calls: quickWrites(text) }, { text: 'Done.' }]),
    ]);
    const { prompt } = await realProject(model, { tools: [untilServed] });
    url = (await prompt('Start')).url;
    const { page } = await openPage(url);
    await expect.poll(() => page.textContent('h1')).toBe('ready');

    for (const text of rounds) {
      await prompt('Again');
      await expect.poll(() => page.textContent('h1')).toBe(text);
    }
  });

  it("names the sandbox's address in no event but preview_url, and lets a command reach the app", async () => {
    const calls = [
      { name: 'read_logs' },
      { name: 'restart_preview' },
      bash('npm run dev'),
      bash(`node -e 'fetch(process.env.DEV_SERVER_URL).then(({ status }) => console.log(status))'`),
    ];
    const { prompt } = await realProject(scriptedModel([{ calls }, { text: 'Done.' }]));
    const { events, all, url } = await prompt('Look');

    expect(all('tool_result').map(({ output }) => output)).toEqual([
      expect.stringContaining('Vite is serving $DEV_SERVER_URL'),
      ...Array(2).fill(expect.stringContaining('$DEV_SERVER_URL')),
      '200\n[Exit code 0.]',
    ]);
    expect(JSON.stringify(events.filter(({ type }) => type !== 'preview_url'))).not.toContain(`:${new URL(url).port}`);
  });

  it('restores a version from before a package, and at once the one with it', async () => {
    const app = "import clsx from 'clsx';\nexport default function App() { return <h1>{clsx('a', 'b')}</h1>; }";
    const calls = [{ name: 'install_packages', input: { packages: ['clsx@2'] } }, write('src/App.tsx', app)];
    const { prompt, builder } = await realProject(scriptedModel([{ calls }, { text: 'Done.' }, { text: 'Done.' }]));
    const { url, all } = await prompt('Use clsx');
    const [before, withIt] = all('checkpoint');
    await builder.checkpoints.revert('app', before.checkpointId);
    await builder.checkpoints.revert('app', withIt.checkpointId);
    await prompt('Thanks');

    const { page } = await openPage(url);
    await expect.poll(() => page.textContent('h1')).toBe('a b');
    expect((await builder.checkpoints.list('app')).map(({ reason }) => reason)).not.toContain('edit');
    expect(await builder.checkpoints.diff('app', { from: withIt.checkpointId })).toEqual([]);
  });

  it('heals an open page that imported a package before it was installed', async () => {
    const model = scriptedModel([
      {
        calls: [
          write(
            'src/App.tsx',
            "import clsx from 'clsx';\nexport default function App() { return <h1>{clsx('a', 'b')}</h1>; }",
          ),
        ],
      },
      { text: 'Done.' },
      { calls: [{ name: 'read_logs' }, { name: 'install_packages', input: { packages: ['clsx@2'] } }] },
      { text: 'Installed.' },
    ]);
    const { prompt } = await realProject(model);
    const { page } = await openPage((await prompt('Use clsx')).url);
    await page.waitForSelector('vite-error-overlay', { state: 'attached' });

    const fix = await prompt('Fix it');
    expect(fix).toMatchObject({ status: 'completed', changedFiles: ['package-lock.json', 'package.json'] });
    const [logs, install] = fix.all('tool_result');
    expect(logs?.output).toMatch(/Browser tabs on the preview: 1/);
    expect(logs?.output).toContain('Failed to resolve import "clsx"');
    expect(logs?.output).not.toMatch(/(Pre-transform error)(?:.*\n){7}.*\1/);
    expect(install?.output).toMatch(/^Installed clsx@2\.\d+\.\d+\./);
    await expect.poll(() => page.textContent('h1')).toBe('a b');
  });

  it('brings a page up to date when the watcher has missed a write that came while it loaded', async () => {
    const heading = (text: string) => ({ calls: [write('src/App.tsx', `export default () => <h1>${text}</h1>;`)] });
    const done = { text: 'Done.' };
    // A watcher that has just started does this now and then.
    const deaf = edit('vite.config.ts', 'plugins:', "server: { watch: { ignored: ['**/App.tsx'] } },\n  plugins:");
    const first = { calls: [deaf, ...heading('Old').calls, { name: 'restart_preview' }] };
    const { prompt } = await realProject(scriptedModel([first, done, heading('New'), done]));
    const { url } = await prompt('Start');
    const { page } = await openPage('about:blank');
    let connect: () => void;
    const mayConnect = new Promise<void>((resolve) => {
      connect = resolve;
    });
    await page.routeWebSocket(/./, (socket) => mayConnect.then(() => void socket.connectToServer()));
    await page.route('**/@buildloop/revision', (route) => mayConnect.then(() => route.continue()));
    await page.goto(url);
    await expect.poll(() => page.textContent('h1')).toBe('Old');

    await prompt('Change it');
    expect(await (await fetch(`${url}/src/App.tsx`)).text()).toContain('Old');
    connect();
    await expect.poll(() => page.textContent('h1')).toBe('New');
  });

  it('keeps an open page alive when a restart comes while it reloads', async () => {
    const html = (title: string) =>
      `<title>${title}</title><div id="root"></div><script type="module" src="/src/main.tsx"></script>`;
    // A change to the HTML reloads the page about 80 ms later.
    const gaps = ['0.06', '0.07', '0.08', '0.1', '0.12'];
    const restartAfter = (gap: string) => [
      write('index.html', html(gap)),
      bash(`sleep ${gap}`),
      { name: 'restart_preview' },
    ];
    const { prompt } = await realProject(
      scriptedModel([
        { text: 'Hello.' },
        ...gaps.flatMap((gap) => [
          { calls: [...restartAfter(gap), write('src/App.tsx', `export default () => <h1>${gap}</h1>;`)] },
          { text: 'Done.' },
        ]),
      ]),
    );
    const { page } = await openPage((await prompt('Start')).url);
    await page.waitForSelector('h1');

    for (const gap of gaps) {
      await prompt('Again');
      await expect.poll(() => page.textContent('h1')).toBe(gap);
    }
  });
});
