import { BuildloopError } from '@buildloop/core';
import { z } from 'zod';
import { isPlainOrigin } from './browser/confinement.js';

export interface BrowserCheckOptions {
  /** A Chromium, Chrome or Edge to launch. Default: what `findChromium()` finds. */
  executablePath?: string;
  /** A running browser to use in its place, by its DevTools address, such as `http://browser:9222` or `wss://…`. */
  cdpEndpoint?: string;
  /** A running browser to use in its place, by the `ws:` or `wss:` address of a Playwright server. */
  playwrightEndpoint?: string;
  /** Chromium's own sandbox. Turn it off only where it cannot start. Default: on, unless the process is root. */
  chromiumSandbox?: boolean;
  /** What a page may reach besides its preview, such as `https://api.example.com`. Default: nothing. */
  allowedOrigins?: string[];
  /** How many checks and tool calls run at once. The rest wait their turn. Default 2. */
  concurrency?: number;
  /** The deadline for one page to load and settle, and for one step of `use_app`. Default 30 seconds. */
  timeoutMs?: number;
  /** How many pages a check opens, the first included. Default 8. */
  maxRoutes?: number;
  /** How long a launched browser stays open with nothing to do. Default 1 minute. */
  idleTimeoutMs?: number;
}

type Defaulted = 'chromiumSandbox' | 'allowedOrigins' | 'concurrency' | 'timeoutMs' | 'maxRoutes' | 'idleTimeoutMs';

export type Settings = BrowserCheckOptions & Required<Pick<BrowserCheckOptions, Defaulted>>;

const DAY_MS = 86_400_000;

const optionsSchema = z.strictObject({
  executablePath: z.string().min(1).optional(),
  cdpEndpoint: z.url({ protocol: /^(?:http|ws)s?$/, error: 'must be an http(s): or ws(s): URL' }).optional(),
  playwrightEndpoint: z.url({ protocol: /^wss?$/, error: 'must be a ws: or wss: URL' }).optional(),
  // Chromium refuses to run its sandbox as root.
  chromiumSandbox: z.boolean().default(() => process.getuid?.() !== 0),
  allowedOrigins: z
    .array(z.string().refine(isPlainOrigin, 'must be an origin with no path or wildcard, such as https://example.com'))
    .default([]),
  concurrency: z.int().min(1).default(2),
  timeoutMs: z.int().min(1_000).max(DAY_MS).default(30_000),
  maxRoutes: z.int().min(1).default(8),
  idleTimeoutMs: z.int().min(0).max(DAY_MS).default(60_000),
});

export function settingsOf(options: BrowserCheckOptions): Settings {
  const { success, data, error } = optionsSchema.safeParse(options);
  if (!success) {
    const lines = error.issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
    throw invalid(lines.join('\n'));
  }
  if ([data.executablePath, data.cdpEndpoint, data.playwrightEndpoint].filter(Boolean).length > 1) {
    throw invalid('It takes only one of `executablePath`, `cdpEndpoint` and `playwrightEndpoint`.');
  }
  if (options.chromiumSandbox !== undefined && (data.cdpEndpoint || data.playwrightEndpoint)) {
    throw invalid('`chromiumSandbox` has no effect on a browser that is already running.');
  }
  return data;
}

function invalid(problem: string): BuildloopError {
  return new BuildloopError('invalid_input', `Invalid input to browserCheck(). ${problem}`);
}
