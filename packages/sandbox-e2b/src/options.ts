import { checkOptions, DEFAULT_INSTALL_TIMEOUT_MS } from '@buildloop/sandbox-kit';
import { z } from 'zod';

export interface E2bSandboxOptions {
  /** Default: `E2B_API_KEY`. */
  apiKey?: string;
  /** For E2B on your own cloud. Default: `E2B_DOMAIN`, or E2B's own. */
  domain?: string;
  /** The control plane's address. Default: `E2B_API_URL`, or derived from `domain`. */
  apiUrl?: string;
  /** Where commands and files are sent. Default: `E2B_SANDBOX_URL`, or derived from `domain`. */
  sandboxUrl?: string;
  /** Variables for every process in a sandbox, and for a template's install. Generated code can read them. */
  env?: Record<string, string>;
  /** Makes E2B refuse any request to a preview that lacks the headers from `projects.openPreview()`. Default false. */
  privatePreviews?: boolean;
  /**
   * For a proxy of your own in front of previews: their address, with `{id}` for the sandbox and `{port}` for its port,
   * such as `https://{port}-{id}.preview.example.com`. Default: `BUILDLOOP_E2B_PREVIEW_URL`, or E2B's address.
   */
  previewUrl?: string;
  /** An E2B template that exists, to start every sandbox from. Default: one is built for each project template. */
  template?: string;
  /** What builds start from, for project types that name no image. It must have Node 20 or later. Default `node:24-bookworm`. */
  image?: string;
  /** For each sandbox. E2B fixes it when the template is built. Default 2. */
  cpus?: number;
  /** For each sandbox. E2B fixes it when the template is built. Default 2,048. */
  memoryMb?: number;
  /** How long a paused sandbox is kept. Its project is then restored to a new one. Default 30 days. It may be `Infinity`. */
  keepPausedMs?: number;
  /** How long a build may take, or with `template` an install. Default 10 minutes. */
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
    '`image`, `cpus` and `memoryMb` are for builds, and with `template` there is none.',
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
