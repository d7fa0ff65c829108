import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, onTestFailed, onTestFinished } from 'vitest';
import { DISABLE_FEATURES } from '../../packages/browser-check/src/browser/disabled-features.js';
import { chromiumPath } from './machine.js';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-first-run'];

/** A suite's tests share it, each with a context of its own. */
let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** Opens a URL in Chromium for the rest of the test. `errors` gathers what the page throws or logs as an error. */
export async function openPage(url: string) {
  // Chromium refuses to run its own sandbox as root.
  const chromiumSandbox = process.getuid?.() !== 0;
  const args = [...QUIET, DISABLE_FEATURES, '--disable-gpu-rasterization'];
  browser ??= chromium.launch({ executablePath: chromiumPath, args, chromiumSandbox });
  const page = await (await browser).newPage();
  onTestFinished(() => page.context().close());
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  traceOnFailure(page);
  await page.goto(url);
  return { page, errors };
}

/** A wait that times out does not say what the page was doing, so its last moves are added to the failure. */
function traceOnFailure(page: Page) {
  const trace: string[] = [];
  const note = (text: string) => trace.push(`${new Date().toISOString().slice(11, 23)} ${text.slice(0, 120)}`);
  page.on('framenavigated', (frame) => note(`at ${frame.url()}`));
  page.on('load', () => note('loaded'));
  page.on('crash', () => note('crashed'));
  page.on('close', () => note('closed'));
  page.on('pageerror', ({ message }) => note(`threw ${message}`));
  page.on('requestfailed', (request) => note(`${request.failure()?.errorText} for ${request.url()}`));
  page.on('response', (response) => response.status() >= 400 && note(`${response.status()} for ${response.url()}`));
  page.on('websocket', (socket) => socket.on('close', () => note(`lost ${socket.url()}`)));
  onTestFailed(({ task }) => {
    const [error] = task.result?.errors ?? [];
    if (error) error.message += `\nThe page's last moves:\n${trace.slice(-20).join('\n')}`;
  });
}
