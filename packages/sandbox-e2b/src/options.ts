import { checkOptions, DEFAULT_INSTALL_TIMEOUT_MS } from '@buildloop/sandbox-kit';
import { z } from 'zod';

/** Options for `e2bSandbox()`. */
export interface E2bSandboxOptions {
  /**
   * Your E2B API key.
   *
   * @defaultValue The `E2B_API_KEY` environment variable
   */
  apiKey?: string;
  /**
   * The domain of a self-hosted E2B deployment.
   *
   * @defaultValue The `E2B_DOMAIN` environment variable, or E2B's hosted service
   */
  domain?: string;
  /**
   * The URL of E2B's control plane API.
   *
   * @defaultValue The `E2B_API_URL` environment variable, or a URL derived from `domain`
   */
  apiUrl?: string;
  /**
   * The URL to which a sandbox's commands and files are sent.
   *
   * @defaultValue The `E2B_SANDBOX_URL` environment variable, or a URL derived from `domain`
   */
  sandboxUrl?: string;
  /**
   * Environment variables for every process in a sandbox, and for installing a template's dependencies. Generated code
   * can read the values.
   */
  env?: Record<string, string>;
  /**
   * Whether E2B rejects preview requests that lack the headers returned by `projects.openPreview()`.
   *
   * @defaultValue `false`
   */
  privatePreviews?: boolean;
  /**
   * The URL pattern of previews, if you run a custom proxy in front of them, such as
   * `https://{port}-{id}.preview.example.com`. `{id}` is replaced with the sandbox's id and `{port}` with its port.
   *
   * @defaultValue The `BUILDLOOP_E2B_PREVIEW_URL` environment variable, or E2B's URL for the sandbox
   */
  previewUrl?: string;
  /**
   * The name of an existing E2B template from which to start every sandbox. This option cannot be combined with
   * `image`, `cpus` or `memoryMb`.
   *
   * @defaultValue An E2B template that Buildloop builds for each project template
   */
  template?: string;
  /**
   * The base image of the E2B templates that Buildloop builds, for project types that do not specify an image. The
   * image must have Node 20 or later.
   *
   * @defaultValue `'node:24-bookworm'`
   */
  image?: string;
  /**
   * The number of CPUs in each sandbox. E2B fixes the number when the E2B template is built.
   *
   * @defaultValue `2`
   */
  cpus?: number;
  /**
   * The memory of each sandbox, in megabytes. E2B fixes the amount when the E2B template is built.
   *
   * @defaultValue `2_048`
   */
  memoryMb?: number;
  /**
   * How long a paused sandbox is kept, in milliseconds, or `Infinity` for no limit. After the sandbox is deleted, its
   * project is restored to a new sandbox when it is next used.
   *
   * @defaultValue `2_592_000_000` (30 days)
   *
   * @remarks If the orchestrator's store is in memory, a paused sandbox is kept for one day at most.
   */
  keepPausedMs?: number;
  /**
   * The timeout for building an E2B template, in milliseconds. If `template` is set, this is the timeout for installing
   * the project template's dependencies.
   *
   * @defaultValue `600_000` (10 minutes)
   */
  installTimeoutMs?: number;
}

type Defaulted = 'env' | 'image' | 'cpus' | 'memoryMb' | 'keepPausedMs' | 'installTimeoutMs';

export type Settings = Omit<E2bSandboxOptions, Defaulted> & Required<Pick<E2bSandboxOptions, Defaulted>>;

export const DAY_MS = 86_400_000;
const PREVIEW_URL_VARIABLE = 'BUILDLOOP_E2B_PREVIEW_URL';
/** An install must end within the hour that a sandbox on E2B's smallest plan may run. */
const MAX_INSTALL_TIMEOUT_MS = 3_000_000;

export function fillPreviewUrl(pattern: string, id: string, port: number): string {
  return pattern.replaceAll('{id}', id).replaceAll('{port}', String(port));
}

const isHttpUrl = (text: string): boolean => /^https?:\/\/[^/@]+(?:\/|$)/.test(text) && URL.canParse(text);
const url = z.string().refine(isHttpUrl, 'must be an http or https URL, with no password');
const previewUrl = z
  .string()
  .refine(
    (pattern) => pattern.includes('{id}') && isHttpUrl(fillPreviewUrl(pattern, '1', 1)),
    'must be an http or https URL that has {id} in it',
  );

const optionsSchema = z
  .strictObject({
    apiKey: z.string().regex(/^[!-~]+$/, 'must be a key, with no spaces or line breaks'),
    domain: z.string().regex(/^[\w.-]+(?::\d+)?$/, 'must be a host name, with no scheme'),
    apiUrl: url,
    sandboxUrl: url,
    env: z.record(z.string().regex(/^[^=\0]+$/), z.string().regex(/^[^\0]*$/, 'must have no NUL')),
    privatePreviews: z.boolean(),
    previewUrl,
    template: z.string().regex(/^\w[\w./:-]*$/, 'must be the name of an E2B template'),
    image: z.string().regex(/^\w[\w./:@-]*$/, 'must be the name of an image, such as node:24'),
    cpus: z.int().min(1),
    memoryMb: z.int().min(128).multipleOf(2),
    keepPausedMs: z.int().min(0).or(z.literal(Number.POSITIVE_INFINITY)),
    installTimeoutMs: z.int().min(1).max(MAX_INSTALL_TIMEOUT_MS),
  })
  .partial()
  .refine(
    ({ template, image, cpus, memoryMb }) => !(template && (image || cpus || memoryMb)),
    '`image`, `cpus` and `memoryMb` cannot be combined with `template`, because they apply only when Buildloop builds the E2B template.',
  );

export function settingsOf(caller: string, options: E2bSandboxOptions): Settings {
  checkOptions(caller, optionsSchema, options);
  const pattern = options.previewUrl ?? (process.env[PREVIEW_URL_VARIABLE] || undefined);
  checkOptions(PREVIEW_URL_VARIABLE, previewUrl.optional(), pattern);
  return {
    ...options,
    previewUrl: pattern,
    env: options.env ?? {},
    image: options.image ?? 'node:24-bookworm',
    cpus: options.cpus ?? 2,
    memoryMb: options.memoryMb ?? 2_048,
    keepPausedMs: options.keepPausedMs ?? 30 * DAY_MS,
    installTimeoutMs: options.installTimeoutMs ?? DEFAULT_INSTALL_TIMEOUT_MS,
  };
}
