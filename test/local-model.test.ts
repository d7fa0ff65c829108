import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { serveOnLoopback } from '../packages/provider-adapters/test/loopback.js';
import { useLlama, withLlama } from './support/llama.js';
import { bestIsolation } from './support/machine.js';
import { withSlow } from './support/needs.js';
import { startExample } from './support/terminal.js';

const CHECK_MODEL = fileURLToPath(new URL('../examples/playground/dist/check-model.js', import.meta.url));
const flagsFor = (url: string) => ['--base-url', url, '--model', 'tiny', '--context-window', '65536'];

async function checkModel(args: string[]) {
  const { exitCode, output } = await startExample(args, { program: CHECK_MODEL });
  return { exitCode: await exitCode, output: output() };
}

describe.runIf(withLlama)('on a real llama.cpp server', () => {
  const llama = useLlama({ window: 65_536 });

  it.runIf(withSlow())('npm start serves the preview, and its request is taken', { timeout: 300_000 }, async () => {
    const app = await startExample(
      ['a recipe box', ...flagsFor(await llama()), '--isolation', bestIsolation, '--browser', 'none'],
      { endInput: false },
    );
    await expect.poll(app.output, { timeout: 240_000 }).toMatch(/running at|Failed/);
    expect(app.output()).toMatch(/Done\. 0 files changed, [\d,]+ tokens/);
    expect(app.output()).not.toContain('discarded');
    expect((await fetch(app.url())).status).toBe(200);
  });

  it('npm run check-model finds that a random model calls no tool', async () => {
    const { exitCode, output } = await checkModel(flagsFor(await llama()));
    expect(output).toMatch(
      /✗ tools +The model accepted all 15 tools, but it did not call any.*tiny cannot build apps here yet/s,
    );
    expect(exitCode).toBe(1);
  });
});

describe('npm run check-model', () => {
  it('names the variable that holds the key of an endpoint', async () => {
    const { origin } = await serveOnLoopback((_request, response) => response.writeHead(401).end());
    const { exitCode, output } = await checkModel(flagsFor(origin));
    expect([exitCode, output.match(/\w+_API_KEY/g)]).toEqual([1, ['MODEL_API_KEY']]);
  });

  it('says how to name a model when there is none', async () => {
    expect(await checkModel([])).toEqual({ exitCode: 1, output: expect.stringMatching(/No model.*--base-url/s) });
  });
});
