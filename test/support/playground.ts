import type { ModelProvider, OrchestratorOptions } from '@buildloop/core';
import { createClient } from '@buildloop/core/client';
import { type ScriptedStep, scriptedModel } from '@buildloop/core/testing';
import type { Locator, Page } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { startPlayground } from '../../examples/playground/src/server/playground.js';
import { openPage } from './browser.js';
import { bestIsolation } from './machine.js';
import { sandboxRoot } from './real-project.js';

/** In a file that the scripted model writes, it marks where the stream waits for `release()`. */
export const GATE = '/* gate */';

/** A scripted model that can be caught in the middle of a file. */
export function gatedModel(steps: ScriptedStep[]) {
  const script = scriptedModel(steps);
  let release = () => {};
  const model: ModelProvider = {
    ...script,
    async *stream(request, { signal }) {
      let written = '';
      for await (const part of script.stream(request, { signal })) {
        if (part.type === 'tool_input_delta') written += part.delta;
        const held =
          written.includes(GATE) &&
          new Promise<void>((resolve) => {
            written = '';
            release = resolve;
            signal.addEventListener('abort', () => resolve());
          });
        yield part;
        await held;
      }
    },
  };
  return { model, script, release: () => release() };
}

/** The playground's server, with real SQLite, sandbox and Vite. Its checks are off unless asked for. */
export async function servePlayground(
  model: ModelProvider | undefined,
  { root = '', port = 0, ...engine }: { root?: string; port?: number } & Partial<OrchestratorOptions> = {},
) {
  const folder = root || (await sandboxRoot());
  const reported: unknown[] = [];
  const playground = await startPlayground({
    model,
    root: folder,
    port,
    isolation: bestIsolation,
    engine: { checks: false, warmPool: {}, ...engine },
    onStatus() {},
    onError(error) {
      reported.push(error);
      console.error(error);
    },
  });
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= playground.close());
  onTestFinished(close);
  return { ...addressOf(playground.url), root: folder, reported, close };
}

export function addressOf(url: string) {
  const { origin, port, hash } = new URL(url);
  const key = hash.replace('#key=', '');
  const pageOrigin = `http://buildloop.localhost:${port}`;
  return {
    url,
    origin,
    pageOrigin,
    port: Number(port),
    key,
    client: createClient({ url: `${origin}/vibe`, token: key }),
  };
}

/** Opens the page, and names what a user does there. */
export async function visit(url: string) {
  const { page, errors } = await openPage(url);
  // The first test to run also waits for the template's install.
  page.setDefaultTimeout(150_000);
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const message = page.getByRole('textbox', { name: 'Message' });
  const chat = page.getByRole('region', { name: 'Chat', exact: true });
  return {
    page,
    errors,
    button,
    message,
    chat,
    app: page.frameLocator('iframe'),
    editor: page.getByRole('textbox', { name: /^Contents of/ }),
    file: (name: string) => page.getByRole('row', { name, exact: true }),
    tab: (name: string) => page.getByRole('tab', { name }),
    projectId: () => new URL(page.url()).pathname.split('/')[2],
    async say(text: string, key = 'Enter') {
      await message.fill(text);
      await message.press(key);
    },
    /** Waits for the run to end with these words. */
    done: (reply: string) => chat.getByRole('status').getByText(`Done. ${reply}`).waitFor({ state: 'attached' }),
  };
}

export async function chooseFiles(page: Page, open: () => Promise<void>, files: Record<string, Buffer | string>) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), open()]);
  const typeOf = (name: string) => (name.endsWith('.png') ? 'image/png' : 'application/octet-stream');
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: typeOf(name), buffer: Buffer.from(content) })),
  );
}

const MAX_TAB_STOPS = 40;

/** Moves the focus to `target` with the keyboard alone. */
export async function tabTo(target: Locator, key = 'Tab') {
  for (let stops = 0; stops < MAX_TAB_STOPS; stops++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press(key);
  }
  throw new Error(`${key} does not reach ${target}.`);
}

export async function pressByKeyboard(target: Locator, key = 'Tab') {
  await tabTo(target, key);
  await target.page().keyboard.press('Enter');
}

/** A PNG of one colour, drawn by the browser. */
export async function drawPng(page: Page, width: number, height: number): Promise<Buffer> {
  const url = await page.evaluate<string>(`{
    const canvas = Object.assign(document.createElement('canvas'), { width: ${width}, height: ${height} });
    canvas.getContext('2d').fillRect(0, 0, ${width}, ${height});
    canvas.toDataURL();
  }`);
  return Buffer.from(url.split(',')[1], 'base64');
}
