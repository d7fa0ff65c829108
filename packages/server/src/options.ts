import type { Actor, ActorLimitsOptions, Authorization } from '@buildloop/core';
import type { COMMANDS } from '@buildloop/core/client';
import { z } from 'zod';
import { parse } from './errors.js';
import type { PreviewProxy } from './preview/preview-proxy.js';
import type { SiteServer } from './sites/site-server.js';

/**
 * An action that the handler passes to `authorize`. Most actions are named after a command, such as `send` or
 * `files.read`. Later releases may add actions, so deny any action that you do not recognize.
 *
 * These actions are special:
 *
 * - `events` also covers the `projects.recap` command.
 * - `connect` is opening a WebSocket.
 * - `openapi` is reading the OpenAPI document.
 * - `projects.setMetadata` is passing `metadata` to `projects.create` or `projects.update`. That command's own action
 *   is checked too.
 * - `upload` is sending a prompt whose body exceeds `limits.bodyBytes`, such as a prompt with images. The command's own
 *   action is checked after the body is read.
 */
export type Action =
  Exclude<keyof typeof COMMANDS, 'projects.recap'> | 'connect' | 'openapi' | 'projects.setMetadata' | 'upload';

/**
 * A callback that returns the user who made the request, as `{ id }`. To deny the request, return
 * `{ status, message }`, or return nothing for a plain 403.
 *
 * `projectId` may name a project that does not exist yet. `projectId` is absent for the actions `connect`, `openapi`,
 * `upload` and `projects.list`. For a WebSocket command, `request` is the upgrade request.
 */
export type Authorize = (
  request: Request,
  asked: { projectId?: string; action: Action },
) => Authorization | Promise<Authorization>;

/** A client's request to use a git repository, as passed to `allowGit`. */
export interface GitRequest {
  /** What the client wants to do with the repository. `projects.create` imports the repository. */
  action: 'projects.create' | 'git.push' | 'git.pull';
  /** The id of the project. For `projects.create`, the project does not exist yet. */
  projectId: string;
  /** The user who made the request, as returned by `authorize`. */
  actor: Actor;
  /** The repository's URL, without any token that the client put in it. The URL is never a local path. */
  url: string;
  /** The URL's protocol. An address like `git@github.com:acme/shop.git` has the protocol `ssh`. */
  protocol: 'https' | 'http' | 'ssh';
  /** The URL's host name, in lower case and without the port. */
  hostname: string;
  /** The repository's path on its host, such as `acme/shop.git`. */
  path: string;
}

/** The handler's limits on request sizes, and its rate limits for each actor. */
export interface Limits extends ActorLimitsOptions {
  /**
   * The maximum size of a JSON request body or a WebSocket message, in bytes.
   *
   * @defaultValue `2_000_000` (2 MB)
   */
  bodyBytes: number;
  /**
   * The maximum size in bytes of an HTTP request that writes files, creates a project from files, or sends a prompt
   * with images.
   *
   * @defaultValue `50_000_000` (50 MB)
   */
  uploadBytes: number;
  /**
   * The maximum length of a prompt, in characters. The highest allowed value is 1,000,000.
   *
   * @defaultValue `200_000`
   */
  promptChars: number;
}

/** Options for `createHandler()`. */
export interface HandlerOptions {
  /**
   * Returns the user who made the request, or denies the request. The callback is called for every route except
   * `/health`, for every WebSocket command, and once a minute for each open stream.
   */
  authorize: Authorize;
  /**
   * The other origins whose pages may call the handler, such as `https://app.example.com`. The handler's own origin is
   * always allowed.
   *
   * @defaultValue `[]`
   */
  origins?: readonly string[];
  /**
   * The path prefix of every route.
   *
   * @defaultValue `'/vibe'`
   */
  basePath?: string;
  /**
   * The preview proxy from `createPreviewProxy()`. Clients then receive the proxy's URLs instead of the sandboxes' own
   * URLs. The handler's `listener` and `upgrade` serve the previews, and its `close()` closes the proxy.
   */
  previews?: PreviewProxy;
  /**
   * The site server from `createSiteServer()`. Clients then receive the URL of each published site. The handler does
   * not serve the sites or close the site server.
   */
  sites?: SiteServer;
  /**
   * Called when a client names a git repository to import, push or pull. Return `true` to allow the URL, or return a
   * different URL to use instead, such as one with the user's token. Return `false` or nothing to deny the request.
   * Without this option, every repository is denied.
   */
  allowGit?(request: GitRequest): boolean | string | undefined | Promise<boolean | string | undefined>;
  /** Limits on request sizes, and rate limits for each actor. */
  limits?: Partial<Limits>;
  /**
   * The interval between keep-alive messages on an open stream, in milliseconds.
   *
   * @defaultValue `15_000` (15 seconds)
   */
  keepAliveMs?: number;
  /** Called with server-side errors whose details are hidden from clients. */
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
  authorize: z.custom<Authorize>(
    isFunction,
    'is required: a function that returns the user as { id }, or nothing to deny the request',
  ),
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
