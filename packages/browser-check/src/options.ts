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
  /** What a page may reach besides its preview, such as `https://api.example.com`. A function is asked at each use. Default: nothing. */
  allowedOrigins?: string[] | ((project: { projectId: string }) => string[] | Promise<string[]>);
  /** Lets checks and `use_app` change the data of an app's own dev server, which the user's preview shares. Default `false`. */
  allowWrites?: boolean;
  /** How many checks and tool calls run at once. The rest wait their turn. Default 2. */
  concurrency?: number;
  /** The deadline for one page to load and settle, and for one step of `use_app`. Default 30 seconds. */
  timeoutMs?: number;
  /** How many pages a check opens, the first included. Default 20. */
  maxRoutes?: number;
  /** How many controls a check presses. Default 60. */
  maxControls?: number;
  /** The time for all of a check's pages and controls. Past it, the app is `unverified`. Default 3 minutes. */
  budgetMs?: number;
  /** How long a launched browser stays open with nothing to do. Default 1 minute. */
  idleTimeoutMs?: number;
}

type Location = 'executablePath' | 'cdpEndpoint' | 'playwrightEndpoint';

export type Settings = BrowserCheckOptions & Required<Omit<BrowserCheckOptions, Location>>;

const DAY_MS = 86_400_000;

const originsSchema = z.array(
  z.string().refine(isPlainOrigin, 'must be an origin with no path or wildcard, such as https://example.com'),
);

const optionsSchema = z.strictObject({
  executablePath: z.string().min(1).optional(),
  cdpEndpoint: z.url({ protocol: /^(?:http|ws)s?$/, error: 'must be an http(s): or ws(s): URL' }).optional(),
  playwrightEndpoint: z.url({ protocol: /^wss?$/, error: 'must be a ws: or wss: URL' }).optional(),
  // Chromium refuses to run its sandbox as root.
  chromiumSandbox: z.boolean().default(() => process.getuid?.() !== 0),
  allowedOrigins: z.custom<Settings['allowedOrigins']>().default([]),
  allowWrites: z.boolean().default(false),
  concurrency: z.int().min(1).default(2),
  timeoutMs: z.int().min(1_000).max(DAY_MS).default(30_000),
  maxRoutes: z.int().min(1).default(20),
  maxControls: z.int().min(0).default(60),
  budgetMs: z.int().min(1).max(DAY_MS).default(180_000),
  idleTimeoutMs: z.int().min(0).max(DAY_MS).default(60_000),
});

export function settingsOf(options: BrowserCheckOptions): Settings {
  const data = checked(optionsSchema, options);
  if (typeof data.allowedOrigins !== 'function') checkedOrigins(data.allowedOrigins);
  if ([data.executablePath, data.cdpEndpoint, data.playwrightEndpoint].filter(Boolean).length > 1) {
    throw invalid('It takes only one of `executablePath`, `cdpEndpoint` and `playwrightEndpoint`.');
  }
  if (options.chromiumSandbox !== undefined && (data.cdpEndpoint || data.playwrightEndpoint)) {
    throw invalid('`chromiumSandbox` has no effect on a browser that is already running.');
  }
  return data;
}

export async function originsFor({ allowedOrigins }: Settings, projectId: string): Promise<string[]> {
  return typeof allowedOrigins === 'function' ? checkedOrigins(await allowedOrigins({ projectId })) : allowedOrigins;
}

function checkedOrigins(allowedOrigins: unknown): string[] {
  return checked(z.object({ allowedOrigins: originsSchema }), { allowedOrigins }).allowedOrigins;
}

function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  throw invalid(
    error.issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message)).join('\n'),
  );
}

function invalid(problem: string): BuildloopError {
  return new BuildloopError('invalid_input', `Invalid input to browserCheck(). ${problem}`);
}
