import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { DISABLE_FEATURES } from '../../packages/browser-check/src/browser/disabled-features.js';
import { chromiumPath } from './machine.js';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-first-run'];

/** Opens a URL in Chromium for the rest of the test. `errors` gathers what the page throws or logs as an error. */
export async function openPage(url: string) {
  // Chromium refuses to run its own sandbox as root.
  const chromiumSandbox = process.getuid?.() !== 0;
  const args = [...QUIET, DISABLE_FEATURES, '--disable-gpu-rasterization'];
  const browser = await chromium.launch({ executablePath: chromiumPath, args, chromiumSandbox });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(url);
  return { page, errors };
}
