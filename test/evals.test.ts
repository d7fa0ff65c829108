import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, it, onTestFinished } from 'vitest';
import { bestIsolation, chromiumPath, tempFolder } from './support/machine.js';
import { modelEndpoint } from './support/model-endpoint.js';
import { has } from './support/needs.js';
import { sandboxRoot, write } from './support/real-project.js';

const APP = `import { useState } from 'react';
export default function App() {
  const [hiddenWord, setCount] = useState(0);
  return <main className="p-8"><h1>Laps</h1><p>Count: {hiddenWord}</p><button onClick={() => setCount(hiddenWord + 1)}>Add a lap</button></main>;
}
`;

/** One reply of a scripted model, as a chat-completions stream. */
function reply(answer: string | { name: string; input: unknown }[]): string {
  const calls = Array.isArray(answer)
    ? answer.map(({ name, input }, index) => ({
        index,
        id: `call_${index}`,
        function: { name, arguments: JSON.stringify(input) },
      }))
    : undefined;
  const choice = {
    delta: calls ? { tool_calls: calls } : { content: answer },
    finish_reason: calls ? 'tool_calls' : 'stop',
  };
  return `data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n`;
}
const browse = (...steps: object[]) => ({ name: 'browser', input: { steps } });

/** In a process group of its own, as under a terminal. */
function start(args: string[]) {
  const child = spawn(process.execPath, ['examples/evals/dist/main.js', ...args], {
    detached: true,
    env: { PATH: process.env.PATH, HOME: process.env.HOME },
  });
  onTestFinished(() => void child.kill());
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  return {
    pressCtrlC: () => process.kill(-(child.pid as number), 'SIGINT'),
    ended: once(child, 'close').then(([code]) => ({ code, output })),
  };
}

describe.runIf(has('Chromium', chromiumPath))('npm run eval, with scripted models on real Vite and Chromium', () => {
  it('builds and judges, shows the judge no code, and resumes after Ctrl+C', async () => {
    const [root, folder] = [await sandboxRoot(), await tempFolder()];
    const [file, out] = [join(folder, 'my cases.jsonl'), join(folder, 'out')];
    const tasks = [
      { task: 'Add a lap', expected: 'The count is 1' },
      { task: 'Reload', expected: 'The count is still 1' },
    ];
    const cases = [
      { name: 'laps', prompts: ['A lap counter'], tasks },
      { name: 'second', prompts: ['Anything'], tasks: [{ task: 'Look', expected: 'A page' }] },
    ];
    await writeFile(file, `\uFEFF${cases.map((each) => JSON.stringify(each)).join('\r\n')}`);
    const builder = await modelEndpoint([
      reply([write('src/App.tsx', APP)]),
      reply('Done.'),
      // The checks ask once for a saved flow.
      reply('Done.'),
      new Promise(() => {}),
      reply('Done.'),
    ]);
    const sources = ['/src/App.tsx', '/src/App.tsx?raw', '/@id/__x00__/src/App.tsx', '/package.json'];
    const judge = await modelEndpoint([
      reply([
        ...sources.map((value) => browse({ action: 'goto', value })),
        browse({ action: 'goto', value: '/' }, { action: 'click', target: 'Add a lap' }),
      ]),
      reply('PASS: The count is 1.'),
      reply([browse({ action: 'reload' })]),
      reply('FAIL: The count is 0.'),
      reply('PASS: There is a page.'),
    ]);
    const args = [
      ...[file, '--out', out, '--root', root, '--isolation', bestIsolation, '--browser', chromiumPath as string],
      ...['--base-url', builder.url, '--model', 'scripted-builder', '--context-window', '200000'],
      ...['--judge-base-url', judge.url, '--judge-model', 'scripted-judge', '--judge-context-window', '200000'],
    ];

    const first = start(args);
    await Promise.race([expect.poll(() => builder.requests.length, { timeout: 240_000 }).toBe(4), first.ended]);
    first.pressCtrlC();
    expect(await first.ended).toMatchObject({
      code: 130,
      output: expect.stringContaining('run the same command again'),
    });
    expect(await readdir(join(root, 'projects'))).toEqual([]);

    const lastSeen = judge.requests.map(({ messages }) => JSON.stringify(messages.at(-1)));
    expect(lastSeen.slice(1).map((text) => text.match(/Count: \d/g)?.at(-1))).toEqual([
      'Count: 1',
      'Count: 1',
      'Count: 0',
    ]);
    expect(JSON.stringify(judge.requests)).not.toMatch(/hiddenWord|devDependencies|verdict/i);

    // As a full disk or a power cut might leave them.
    await writeFile(join(out, 'results.json'), '{"rows":[{"key":');
    await writeFile(join(out, 'builds', 'cut.json'), '{"key":');
    const { code, output } = await start(args).ended;
    expect(output).toMatch(
      /cut\.json is not a whole result[\s\S]*laps, with scripted-builder: kept from an earlier run/,
    );
    expect([code, builder.requests.length, judge.requests.length]).toEqual([0, 5, 5]);
    expect(JSON.parse(await readFile(join(out, 'results.json'), 'utf8')).rows).toMatchObject([
      {
        case: 'laps',
        tasksPassed: 1,
        verdict: { status: 'working' },
        agrees: false,
        builder: { turns: 3, estimated: true },
      },
      { case: 'second', tasksPassed: 1, verdict: null, agrees: null },
    ]);
    expect((await readFile(join(out, 'index.html'), 'utf8')).match(/<img src="data:image\/jpeg/g)).toHaveLength(7);
    const zip = (await readdir(join(out, 'builds'))).find((name) => /^laps.*zip$/.test(name)) as string;
    expect(Buffer.from(unzipSync(await readFile(join(out, 'builds', zip)))['src/App.tsx']).toString()).toBe(APP);
  }, 420_000);

  it.each([
    [['--case', 'nope'], 'No case is named "nope". There are: landing-page,'],
    [['--budget', '5'], "mine has no known price. Set the model's price, or set a budget in tokens."],
    [['--judge-base-url', 'localhost'], '--judge-base-url must be an http or https URL'],
  ])('refuses %j', async (args, problem) => {
    const { url, requests } = await modelEndpoint([]);
    const common = [
      '--base-url',
      url,
      '--model',
      'mine',
      '--isolation',
      'none',
      '--browser',
      chromiumPath as string,
      '--out',
      await tempFolder(),
    ];
    expect(await start([...common, ...args]).ended).toMatchObject({
      code: 1,
      output: expect.stringContaining(problem),
    });
    expect(requests).toEqual([]);
  });
});
