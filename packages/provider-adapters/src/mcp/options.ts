import { z } from 'zod';
import { checkInput, durationSchema, functionSchema, invalidInput } from '../check-input.js';
import { type OutsideToolOptions, selectionShape } from '../tools/selection.js';

/** A server that runs as a child of your process, outside the sandbox. */
export interface McpStdioServer {
  /** A program, not a line for a shell. */
  command: string;
  args?: readonly string[];
  /** Of your own environment it gets only `HOME`, `LOGNAME`, `PATH`, `SHELL`, `TERM` and `USER`. */
  env?: Record<string, string | undefined>;
  cwd?: string;
}

/** A server that speaks streamable HTTP. */
export interface McpHttpServer {
  url: string | URL;
  /** Sent with each request. */
  headers?: Record<string, string>;
  /** Makes the requests, as when a token must be renewed. Default: the global one. */
  fetch?: (url: string | URL, init?: RequestInit) => Promise<Response>;
}

export interface McpOptions extends OutsideToolOptions {
  /** Counts a tool as `readOnly` if its `readOnlyHint` says so, which is only the server's word. Default: `false`. */
  trustReadOnlyHints?: boolean;
  /** How long the server has to start, and to give each page of its tools. Default: 60 seconds. */
  startTimeoutMs?: number;
  /** How long a call may go with neither a result nor progress. Default: 2 minutes. */
  timeoutMs?: number;
  /** Is told why the server could not be reached for a call. The model is told only that it could not. */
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
