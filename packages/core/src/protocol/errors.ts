import type { z } from 'zod';

const BLOCK_CODES = ['blocked', 'no_credit', 'over_budget', 'not_entitled'] as const;

/** Why a gate ended a run. */
export type BlockCode = (typeof BLOCK_CODES)[number];

export function isBlockCode(code: unknown): code is BlockCode {
  return BLOCK_CODES.includes(code as BlockCode);
}

/** Why a command was refused or a run failed. Later releases add codes, so keep a default branch. */
export type ErrorCode =
  // The caller
  | 'invalid_input'
  | 'busy'
  | 'closed'
  | 'not_found'
  | 'unknown_model'
  | 'too_large'
  | 'question_closed'
  | 'approval_closed'
  | 'plan_closed'
  | 'already_exists'
  /** Someone else has changed the same thing meanwhile. Nothing was changed. */
  | 'conflict'
  /** `files.editText()` did not find the text written out in the source. */
  | 'not_editable'
  /** The server's `authorize` refused with 401: nobody is signed in. */
  | 'unauthorized'
  /** The server's `authorize` or its origin check refused. */
  | 'forbidden'
  /** An actor is past one of a handler's limits, or `authorize` refused with 429. */
  | 'too_many_requests'
  /** A client could not reach the server, or lost it before the reply. */
  | 'network_error'
  // Files
  | 'outside_project'
  | 'file_error'
  | 'preview_failed'
  | 'build_failed'
  /** The files to import are no app that can be run, or hold several. */
  | 'unsupported_project'
  /** A repository could not be reached, or refused. */
  | 'git_failed'
  /** The release did not build, or failed a check. The site is as it was. */
  | 'publish_failed'
  /** A migration would drop some of a published app's data. */
  | 'data_loss'
  /** An app's database refused a statement. */
  | 'query_failed'
  // A gate
  | BlockCode
  // The model
  | 'model_error'
  | 'model_auth'
  | 'model_unavailable'
  | 'rate_limited'
  | 'stream_interrupted'
  | 'stream_stalled'
  | 'content_filtered'
  | 'empty_response'
  /** The provider said that the request was over its window. */
  | 'context_overflow'
  /** The provider refused the shape of the conversation, such as a signature or a block in it. */
  | 'invalid_history'
  /** The provider refused an image, or takes none. */
  | 'image_rejected'
  // The run
  /** The system prompt, the tools and the user's request are too large for the window by themselves. */
  | 'request_too_large'
  /** One call kept failing in the same way. */
  | 'retry_limit'
  // Infrastructure
  | 'sandbox_unavailable'
  | 'sandbox_lost'
  | 'template_failed'
  | 'install_failed'
  | 'store_unavailable'
  | 'queue_unavailable'
  | 'browser_unavailable'
  | 'database_unavailable'
  /** A published app's server does not start, or there is no room for it. */
  | 'site_unavailable'
  /** No worker took the run within `queueTimeoutMs`. */
  | 'queue_timeout'
  /** A later release wrote the database. It was left untouched. */
  | 'newer_format'
  | 'lease_lost'
  /** The run's worker died three times. */
  | 'worker_crashed'
  | 'internal';

/** Which of several causes lies behind a model's error code. Later releases add reasons. */
export type FailureReason =
  /** Of `rate_limited`: waiting will not help. */
  | 'out_of_quota'
  /** Of `model_unavailable`: no connection was made. */
  | 'unreachable'
  /** Of `model_unavailable`: the server failed with 500, which is seldom a matter of load. */
  | 'server_error'
  /** Of `model_error`: the provider has no model of that name. */
  | 'model_not_found'
  /** Of `model_error`: the model, or its server, takes no tools. */
  | 'no_tools'
  /** Of `context_overflow`: the request is over the account's limit for a whole minute. */
  | 'over_rate_limit'
  /** Of `model_error`: the server cut the prompt to its own window. */
  | 'prompt_truncated';

/** What is known of a failure beside its code. None of it is private. */
export interface ErrorDetails {
  reason?: FailureReason;
  /** How long the other side asked us to wait first. */
  retryAfterMs?: number;
  /** For `stream_stalled`, how long the model had been silent. */
  silentMs?: number;
  /** For `conflict`, the files at issue. */
  paths?: string[];
}

/** An error as plain data, as events and results carry it. */
export interface ErrorInfo extends ErrorDetails {
  code: ErrorCode;
  message: string;
}

/** The one error that Buildloop throws, for misuse and for faults of the infrastructure. */
export class BuildloopError extends Error {
  override readonly name = 'BuildloopError';
  readonly code: ErrorCode;
  /** Whether the same call may succeed later. */
  readonly retryable: boolean;
  readonly reason?: FailureReason;
  /** How long the other side asked us to wait first. */
  readonly retryAfterMs?: number;
  /** For `stream_stalled`, how long the model had been silent. */
  readonly silentMs?: number;
  /** For `conflict`, the files at issue. */
  readonly paths?: string[];

  constructor(code: ErrorCode, message: string, options: ErrorDetails & { retryable?: boolean; cause?: unknown } = {}) {
    super(message, 'cause' in options ? { cause: options.cause } : undefined);
    this.code = code;
    this.retryable = options.retryable ?? false;
    this.reason = options.reason;
    this.retryAfterMs = options.retryAfterMs;
    this.silentMs = options.silentMs;
    this.paths = options.paths;
  }
}

export function hasCode(thrown: unknown, ...codes: ErrorCode[]): thrown is BuildloopError {
  return thrown instanceof BuildloopError && codes.includes(thrown.code);
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

const SERVICES: Partial<Record<ErrorCode, string>> = {
  sandbox_unavailable: 'sandbox',
  browser_unavailable: 'browser',
  store_unavailable: 'store',
  database_unavailable: "app's database",
};

/** For text that users and the model read. An outage's own message names the host's machines, so only `onError` gets it. */
export function shownMessageOf(thrown: unknown, onError?: (error: unknown) => void): string {
  const service = thrown instanceof BuildloopError && SERVICES[thrown.code];
  if (!service || !onError) return messageOf(thrown);
  onError(thrown);
  return `The ${service} is not available just now. That is no fault of the project's.`;
}

export function toErrorInfo(thrown: unknown, otherwise: ErrorCode = 'internal'): ErrorInfo {
  if (!(thrown instanceof BuildloopError)) return { code: otherwise, message: messageOf(thrown) };
  return { code: thrown.code, message: thrown.message, ...detailsOf(thrown) };
}

/** A longer wait is no more use to anyone, and `Infinity` is not JSON. */
const MAX_WAIT_MS = 365 * 24 * 3_600_000;

/** Only those that are set. */
export function detailsOf({ reason, retryAfterMs, silentMs }: ErrorDetails): ErrorDetails {
  return {
    ...(reason && { reason }),
    ...(retryAfterMs && { retryAfterMs: Math.min(retryAfterMs, MAX_WAIT_MS) }),
    ...(silentMs && { silentMs }),
  };
}

/** Naming more fields than this helps nobody, and bad input could have thousands. */
const MAX_ISSUES = 20;

/** One line for each field that failed, such as `path: expected string, received number`. */
export function describeIssues({ issues }: z.ZodError): string {
  const lines = issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  return [...lines, ...(issues.length > MAX_ISSUES ? ['More is wrong than is listed here.'] : [])].join('\n');
}

/** Checks what a caller passed to `what`, and throws `invalid_input` with the name of the field. */
export function checkInput<Checked>(what: string, schema: z.ZodType<Checked>, value: unknown): Checked {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  throw new BuildloopError('invalid_input', `Invalid input to ${what}. ${describeIssues(error)}`);
}
