import { defineTool, ToolRegistry } from '@buildloop/core';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { callTool, hasChromium, jpegSize, SLOW, serve, suiteBrowser } from '../../test/fixtures.js';

describe.runIf(hasChromium).concurrent('screenshot', SLOW, () => {
  const browser = suiteBrowser();

  it.for([
    ['desktop', undefined, '1280x800'],
    ['phone', undefined, '390x844'],
    ['desktop', 'phone', '390x844'],
  ] as const)('of a %s app, at the size %s, is %s', async ([device, size, pixels], { onTestFinished }) => {
    const { url } = await serve({ '/': 'Hello' }, onTestFinished);
    const { output, images = [] } = await callTool(browser, 'screenshot', { size }, { url, device });
    expect(output).toBe(`/ at ${size ?? device} size.\n\nNo errors.`);
    expect(images.map(({ data }) => jpegSize(data))).toEqual([pixels]);
  });

  it('tells of faults, errors and blocked origins', async ({ onTestFinished }) => {
    const fonts = await serve({}, onTestFinished);
    const html = `<link rel="stylesheet" href="${fonts.url}/inter.css"><script>draw()</script>`;
    const app = await serve({ '/chart': html }, onTestFinished);
    const { output, isError } = await callTool(browser, 'screenshot', { path: '/chart' }, app);
    expect(isError).toBe(false);
    expect(output.split('\n\n')).toEqual([
      '/chart at desktop size. The page is blank.',
      'Errors:\n- described: ReferenceError: draw is not defined',
      expect.stringContaining(`This browser may not reach ${fonts.url},`),
    ]);
  });

  it('waits, as use_app does, for a write earlier in its step', async ({ onTestFinished }) => {
    const { url } = await serve({ '/': 'Hello' }, onTestFinished);
    const order: string[] = [];
    const write = defineTool({
      name: 'write',
      description: '',
      input: z.object({}),
      access: () => ({ writes: ['src/App.tsx'] }),
      execute: () => new Promise((resolve) => setTimeout(resolve, 50)).then(() => order.push('written')),
    });
    const ready = async () => {
      order.push('opened');
      return { url, device: 'desktop' as const };
    };
    await new ToolRegistry([write, ...browser.tools]).execute(
      ['write', 'screenshot', 'use_app'].map((name) => ({
        type: 'tool_call',
        callId: name,
        name,
        input: { steps: [] },
      })),
      { app: { ready, describe: async () => [], check: async () => ({ isBroken: false, output: '' }) } },
    );
    expect(order).toEqual(['written', 'opened', 'opened']);
  });
});
