import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import { BuildloopError } from '@buildloop/core';
import type { Browser, BrowserType } from 'playwright-core';
import { findChromium } from '../find-chromium.js';
import type { Settings } from '../options.js';
import { clip, reasonOf } from '../text.js';
import { CONFINING_SWITCHES } from './confinement.js';
import { DISABLE_FEATURES } from './disabled-features.js';

/** A launch takes about a second, and many times that on a machine that is installing packages. */
const START_TIMEOUT_MS = 60_000;
const MAX_REASON_CHARS = 500;

const SWITCHES = [
  DISABLE_FEATURES,
  // Debian's launcher turns that on, and without a GPU it is the slower way.
  '--disable-gpu-rasterization',
  // A user has a camera and a microphone, so an app that asks gets made-up ones.
  '--use-fake-device-for-media-stream',
  '--use-fake-ui-for-media-stream',
];

export interface RunningBrowser {
  browser: Browser;
  /** Absent for a remote one. */
  child?: ChildProcess;
}

/** Launches a browser, or connects to the remote one. */
export async function startBrowser(settings: Settings): Promise<RunningBrowser> {
  // It takes a good part of a second to load, which a host that never checks a page should not pay.
  const { chromium } = await import('playwright-core').catch((cause: unknown) => {
    throw new BuildloopError('browser_unavailable', 'Cannot load Playwright. Run `npm install playwright-core`.', {
      cause,
    });
  });
  const endpoint = settings.cdpEndpoint ?? settings.playwrightEndpoint;
  if (!endpoint) return launch(chromium, settings);
  const options = { timeout: START_TIMEOUT_MS };
  try {
    const connecting = settings.cdpEndpoint
      ? chromium.connectOverCDP(endpoint, options)
      : chromium.connect(endpoint, options);
    return { browser: await connecting };
  } catch (error) {
    // The rest of an endpoint is often a key, and this message can reach the model and the log.
    const reason = clip(reasonOf(error).replace(/\b(?:http|ws)s?:\/\/\S+/g, 'it'), MAX_REASON_CHARS);
    const option = settings.cdpEndpoint ? 'cdpEndpoint' : 'playwrightEndpoint';
    throw new BuildloopError(
      'browser_unavailable',
      `Cannot connect to the browser at ${new URL(endpoint).host} (${reason}). Check that the browser is running and that \`${option}\` is correct.`,
      { retryable: true },
    );
  }
}

async function launch(chromium: BrowserType, settings: Settings): Promise<RunningBrowser> {
  const { executablePath = findChromium(), chromiumSandbox } = settings;
  if (!executablePath) {
    throw new BuildloopError(
      'browser_unavailable',
      'No Chromium, Chrome or Edge was found. Install one, or give browserCheck() an `executablePath` or a `cdpEndpoint`.',
    );
  }
  // Playwright does not give out the process, so it is known by a switch that means nothing to Chromium.
  const mark = `--buildloop-browser=${randomUUID()}`;
  const spawned: ChildProcess[] = [];
  const onSpawn = (message: unknown): unknown => spawned.push((message as { process: ChildProcess }).process);
  subscribe('child_process', onSpawn);
  try {
    const browser = await chromium.launch({
      executablePath,
      chromiumSandbox,
      args: [...CONFINING_SWITCHES, ...SWITCHES, mark],
      timeout: START_TIMEOUT_MS,
      // Signals are the host's to handle. However it ends, Chromium exits when its pipe closes.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    const child = spawned.find(({ spawnargs }) => spawnargs?.includes(mark));
    child?.unref();
    for (const pipe of child?.stdio ?? []) (pipe as Socket | null)?.unref();
    return { browser, child };
  } catch (cause) {
    const advice =
      chromiumSandbox && /sandboxing failed|No usable sandbox|without --no-sandbox/i.test(String(cause))
        ? "Chromium's sandbox cannot start on this machine. Run as a user who may create user namespaces, or set `chromiumSandbox: false`."
        : 'Check that it runs, or give browserCheck() another `executablePath`.';
    // Playwright says only that it closed, and quotes below what it printed.
    const printed = [...String(cause).matchAll(/\[err\] ([^\n\p{Cc}]+)/gu)].at(-1)?.[1];
    const message = `Cannot start ${executablePath} (${clip(printed ?? reasonOf(cause), MAX_REASON_CHARS)}). ${advice}`;
    throw new BuildloopError('browser_unavailable', message, { cause });
  } finally {
    unsubscribe('child_process', onSpawn);
  }
}
