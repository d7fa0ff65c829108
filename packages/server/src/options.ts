import type { Actor, ActorLimitsOptions, Authorization } from '@buildloop/core';
import type { COMMANDS } from '@buildloop/core/client';
import { z } from 'zod';
import { parse } from './errors.js';
import type { PreviewProxy } from './preview/preview-proxy.js';
import type { SiteServer } from './sites/site-server.js';

/** What `authorize` is asked to allow. Later releases add actions, so refuse those that you do not know. */
export type Action =
  /** A recap is asked about as `events`. */
  | Exclude<keyof typeof COMMANDS, 'projects.recap'>
  /** Opening a WebSocket. */
  | 'connect'
  | 'openapi'
  /** Giving `metadata` to `projects.create` or `projects.update`, which are asked about too. */
  | 'projects.setMetadata'
  /** Sending a body over `bodyBytes` with images in it. Its own action is asked about too, once its project is known. */
  | 'upload';

/**
 * Gives who is asking. To refuse, it gives `{ status, message }`, or nothing for a plain 403.
 * `projectId` may name a project that does not exist yet. It is absent for
 * `connect`, `openapi`, `upload` and `projects.list`. For a WebSocket command, `request` is the upgrade.
 */
export type Authorize = (
  request: Request,
  asked: { projectId?: string; action: Action },
) => Authorization | Promise<Authorization>;

/** A repository that a client has named. */
export interface GitRequest {
  action: 'projects.create' | 'git.push' | 'git.pull';
  projectId: string;
  actor: Actor;
  /** Without any token that the client put in it. It is never a local path. */
  url: string;
  protocol: 'https' | 'http' | 'ssh';
  /** In lower case, with no port. */
  hostname: string;
  /** Such as `acme/shop.git`. */
  path: string;
}

export interface Limits extends ActorLimitsOptions {
  /** A JSON body or a WebSocket message. Default 2 MB. */
  bodyBytes: number;
  /** A file that is written, the files of a new project, or a prompt with images. Default 50 MB. */
  uploadBytes: number;
  /** Default 200,000, and at most 1,000,000. */
  promptChars: number;
}

export interface HandlerOptions {
  /** Asked for every route but health, for every WebSocket command, and again each minute for an open stream. */
  authorize: Authorize;
  /** Origins other than the handler's own whose pages may use it, such as `https://app.example.com`. */
  origins?: readonly string[];
  /** The start of every route's path. Default `/vibe`. */
  basePath?: string;
  /** From `createPreviewProxy`. Clients then get its addresses in place of the sandboxes' own. */
  previews?: PreviewProxy;
  /** From `createSiteServer`. Clients then get each site's address. The handler neither serves nor closes it. */
  sites?: SiteServer;
  /** Gives `true` to let git use a client's address, or another address in its place, such as one with the user's token. By default none is allowed. */
  allowGit?(request: GitRequest): boolean | string | undefined | Promise<boolean | string | undefined>;
  limits?: Partial<Limits>;
  /** How often an open stream is sent a sign of life. Default 15 s. */
  keepAliveMs?: number;
  /** Gets the faults whose details are kept from clients. */
  onError?(error: unknown): void;
}

export interface Settings extends Required<Omit<HandlerOptions, 'previews' | 'sites' | 'allowGit' | 'limits'>> {
  allowGit?: HandlerOptions['allowGit'];
  previews?: PreviewProxy;
  sites?: SiteServer;
  limits: Limits;
}

const isFunction = (value: unknown): boolean => typeof value === 'function';
const isOrigin = (text: string): boolean => URL.canParse(text) && /^[a-z][\w+.-]*:\/\/[^/?#*@]+\/?$/i.test(text);

const optionsSchema = z.strictObject({
  authorize: z.custom<Authorize>(isFunction, 'is required: a function that gives an actor, { id }, or nothing'),
  origins: z.array(z.string().refine(isOrigin, 'must be like https://app.example.com, with no path or *')).default([]),
  basePath: z
    .string()
    .regex(/^(\/[\w.~-]+)*\/?$/, 'must be like /vibe')
    .default('/vibe'),
  previews: z
    .custom<PreviewProxy>(
      (value) => isFunction((value as PreviewProxy | null)?.urlOf),
      'must be from createPreviewProxy()',
    )
    .optional(),
  sites: z
    .custom<SiteServer>((value) => isFunction((value as SiteServer | null)?.urlOf), 'must be from createSiteServer()')
    .optional(),
  allowGit: z.custom<HandlerOptions['allowGit']>(isFunction, 'must be a function').optional(),
  limits: z
    .strictObject({
      bodyBytes: z.int().min(1).default(2_000_000),
      uploadBytes: z.int().min(1).default(50_000_000),
      promptChars: z.int().min(1).max(1_000_000).default(200_000),
      // `ActorLimits` checks these.
      startsPerMinute: z.custom<number>().optional(),
      runsAtOnce: z.custom<number>().optional(),
    })
    .prefault({}),
  keepAliveMs: z.int().min(1).max(3_600_000).default(15_000),
  onError: z.custom<Settings['onError']>(isFunction, 'must be a function').optional(),
});

export function settingsFrom(options: HandlerOptions): Settings {
  const { origins, basePath, onError, ...rest } = parse(optionsSchema, options ?? {}, 'options for createHandler()');
  return {
    ...rest,
    origins: origins.map((text) => new URL(text)).map(({ protocol, host }) => `${protocol}//${host}`),
    basePath: basePath.replace(/\/$/, ''),
    // A handler that throws or rejects has nobody left to tell.
    onError: (error) => void new Promise((resolve) => resolve(onError?.(error))).catch(() => {}),
  };
}
