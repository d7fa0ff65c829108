import { expect, it } from 'vitest';
import { z } from 'zod';
import { DONE } from '../../test/loops.js';
import { projectId, prompt } from '../../test/projects.js';
import { ofType, scriptedBuilder } from '../../test/runs.js';
import { defineTool, type ToolEffects, ToolRegistry } from '../index.js';

const KEY = 'sk-live-0123456789';

/** A tool that keeps the texts that it gets. */
function recording(name: string, effects?: ToolEffects<'text'>, guidance?: string) {
  const got: string[] = [];
  const input = z.object({ text: z.string() });
  const execute = ({ text }, { noteShown }) => got.push(text) && name === 'view' && noteShown({ path: text });
  const tool = defineTool({ name, description: '', input, effects, guidance, execute });
  return { tool, got, call: (text: string) => ({ name, input: { text } }) };
}

it("guards a user's edit by what tools declare, whatever they are called", async () => {
  const [view, wipe, shell, named] = [
    recording('view'),
    recording('wipe', { replaces: 'text' }),
    recording('shell', { runs: 'text' }),
    recording('delete_file'),
  ];
  const attempt = { calls: [wipe.call('menu.txt'), shell.call('rm menu.txt'), named.call('menu.txt')] };
  const { builder } = scriptedBuilder([attempt, { calls: [view.call('/app/menu.txt')] }, attempt, DONE], {
    tools: new ToolRegistry([view, wipe, shell, named].map(({ tool }) => tool)),
  });
  await builder.projects.create({ projectId });
  await builder.files.write(projectId, 'menu.txt', 'Soup');

  const results = ofType((await prompt(builder)).events, 'tool_result');

  expect(results.map(({ isError }) => isError)).toEqual([true, true, false, false, false, false, false]);
  expect(results.flatMap(({ name, shown }) => (shown ? [name, shown.path] : []))).toEqual(['view', 'menu.txt']);
  expect([wipe.got, shell.got]).toEqual([['menu.txt'], ['rm menu.txt']]);
});

it('gives a secret only to a tool that takes secrets, and puts guidance in the system prompt', async () => {
  const [trusted, named] = [recording('deploy', { takesSecrets: true }, '# Deploy last'), recording('bash')];
  const withMask = ({ messages }) => {
    const mask = messages[0].content.at(-1).text;
    return { calls: [trusted.call(mask), named.call(mask)] };
  };
  const { builder, model } = scriptedBuilder([withMask, DONE], {
    tools: new ToolRegistry([trusted.tool, named.tool]),
    secrets: () => ({ API_KEY: KEY }),
  });

  await prompt(builder, { prompt: KEY });

  expect([trusted.got, named.got]).toEqual([[KEY], [expect.stringContaining('API_KEY')]]);
  expect(model.requests[0].system).toMatch(/\n\n# Deploy last$/);
});
