import { z } from 'zod';
import { checkInput, durationSchema, functionSchema, invalidInput } from '../check-input.js';
import { type OutsideToolOptions, selectionShape } from '../tools/selection.js';

/** An MCP server that runs as a child of your process, outside the sandbox, and communicates over stdio. */
export interface McpStdioServer {
  /** The program to run. The command does not go through a shell, so put its arguments in `args`. */
  command: string;
  /**
   * The arguments to pass to the program.
   *
   * @defaultValue `[]`
   */
  args?: readonly string[];
  /**
   * Environment variables for the server. From your own process, the server inherits only `HOME`, `LOGNAME`, `PATH`,
   * `SHELL`, `TERM` and `USER`.
   */
  env?: Record<string, string | undefined>;
  /**
   * The server's working directory.
   *
   * @defaultValue The working directory of your process
   */
  cwd?: string;
}

/** An MCP server that uses the Streamable HTTP transport. */
export interface McpHttpServer {
  /**
   * The server's `http` or `https` URL. The URL must not contain a user name or password. Put credentials in `headers`.
   */
  url: string | URL;
  /** Extra HTTP headers to send with each request, such as `Authorization`. */
  headers?: Record<string, string>;
  /**
   * A custom `fetch` function that makes the requests, for example to refresh an access token.
   *
   * @defaultValue The global `fetch`
   */
  fetch?: (url: string | URL, init?: RequestInit) => Promise<Response>;
}

/** Options for `mcpTools()`. */
export interface McpOptions extends OutsideToolOptions {
  /**
   * Whether to treat a tool as `readOnly` when the server marks the tool with `readOnlyHint`. Buildloop cannot verify
   * the hint.
   *
   * @defaultValue `false`
   */
  trustReadOnlyHints?: boolean;
  /**
   * The timeout in milliseconds for the server to start, and for each page of its tool list.
   *
   * @defaultValue `60_000` (1 minute)
   */
  startTimeoutMs?: number;
  /**
   * How long a tool call may go without a result or a progress notification before it is cancelled, in milliseconds.
   *
   * @defaultValue `120_000` (2 minutes)
   */
  timeoutMs?: number;
  /**
   * Called with the underlying error when a tool call cannot reach the server. The model is told only that the server
   * could not be reached.
   */
  onError?: (error: unknown) => void;
}

export type McpServer = McpStdioServer | McpHttpServer;

export const WHAT = 'mcpTools()';

// `fetch` refuses a URL with a password, and a header with a line break, in words that quote them.
const isHttp = (url: unknown): boolean =>
  /^https?:\/\/[^/?#@]+([/?#]|$)/i.test(String(url)) && URL.canParse(String(url));
const headerSchema = z.string().refine((value) => !/[\0\r\n]/.test(value.trim()), 'must be one line');

// `type` is allowed, so that an entry of an `mcpServers` file can be passed as it is.
const stdioSchema = z.strictObject({
  type: z.literal('stdio').optional(),
  command: z.string().min(1),
  args: z.array(z.string()).optional(),
  env: z.custom((env) => typeof env === 'object' && env && !Array.isArray(env), 'must be an object').optional(),
  cwd: z.string().optional(),
});
const httpSchema = z.strictObject({
  type: z.enum(['http', 'streamable-http']).optional(),
  url: z.custom(isHttp, 'must be an http or https URL, with no user or password. Put those in `headers`'),
  headers: z.record(z.string(), headerSchema).optional(),
  fetch: functionSchema().optional(),
});
const optionsSchema = z.strictObject({
  ...selectionShape,
  trustReadOnlyHints: z.boolean().optional(),
  startTimeoutMs: durationSchema.optional(),
  timeoutMs: durationSchema.optional(),
  onError: functionSchema().optional(),
});

export function checkServer(server: unknown, options: unknown): void {
  const given: object = Object(server);
  if ('command' in given === 'url' in given) throw invalidInput(WHAT, 'The server needs either `command` or `url`.');
  checkInput<unknown>(WHAT, 'url' in given ? httpSchema : stdioSchema, server);
  checkInput(WHAT, optionsSchema, options);
}
