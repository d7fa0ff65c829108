import { BuildloopError } from '@buildloop/core';
import { z } from 'zod';
import { isPlainOrigin } from './browser/confinement.js';

/** Options for `browserCheck()`. Set at most one of `executablePath`, `cdpEndpoint` and `playwrightEndpoint`. */
export interface BrowserCheckOptions {
  /**
   * The path of the Chromium, Chrome or Edge executable to launch.
   *
   * @defaultValue The browser that `findChromium()` finds
   */
  executablePath?: string;
  /**
   * The Chrome DevTools Protocol URL of a running browser to connect to instead of launching one, such as
   * `http://browser:9222`. The browser must be able to reach the previews.
   */
  cdpEndpoint?: string;
  /**
   * The `ws:` or `wss:` URL of a Playwright server to connect to instead of launching a browser. The browser must be
   * able to reach the previews.
   */
  playwrightEndpoint?: string;
  /**
   * Whether to launch Chromium with its own security sandbox. Set this to `false` only on a machine where that sandbox
   * cannot start.
   *
   * @defaultValue `true`, or `false` if the process runs as root
   *
   * @remarks This option cannot be combined with `cdpEndpoint` or `playwrightEndpoint`.
   */
  chromiumSandbox?: boolean;
  /**
   * The origins that a page may reach besides its own preview, such as `https://api.example.com`. To vary the origins
   * by project, pass a function. The function is called for each check, tool call and session.
   *
   * @defaultValue `[]`
   */
  allowedOrigins?: string[] | ((project: { projectId: string }) => string[] | Promise<string[]>);
  /**
   * Whether checks and the `use_app` tool may send requests that change data, such as `POST`, to the app's dev server.
   * The user's preview shares that data.
   *
   * @defaultValue `false`
   *
   * @remarks An app with a Buildloop backend is checked on a copy of its data, where writes are always allowed.
   */
  allowWrites?: boolean;
  /**
   * The maximum number of checks, tool calls and sessions that use the browser at the same time. The others wait.
   *
   * @defaultValue `2`
   */
  concurrency?: number;
  /**
   * The timeout in milliseconds for one page to load and settle, and for one step of the `use_app` tool.
   *
   * @defaultValue `30_000` (30 seconds)
   */
  timeoutMs?: number;
  /**
   * The maximum number of pages that one check opens, including the first page.
   *
   * @defaultValue `20`
   */
  maxRoutes?: number;
  /**
   * The maximum number of controls, such as buttons, that one check presses.
   *
   * @defaultValue `60`
   */
  maxControls?: number;
  /**
   * The total time in milliseconds that one check may spend opening pages and pressing controls. If the time runs out,
   * the app is `unverified`.
   *
   * @defaultValue `180_000` (3 minutes)
   */
  budgetMs?: number;
  /**
   * How long a launched browser stays open while it is unused, in milliseconds.
   *
   * @defaultValue `60_000` (1 minute)
   */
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
    throw invalid('Set only one of `executablePath`, `cdpEndpoint` and `playwrightEndpoint`.');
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
