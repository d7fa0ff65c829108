import type { z } from 'zod';

const BLOCK_CODES = ['blocked', 'no_credit', 'over_budget', 'not_entitled'] as const;

/** The error codes that a gate can deny with. */
export type BlockCode = (typeof BLOCK_CODES)[number];

export function isBlockCode(code: unknown): code is BlockCode {
  return BLOCK_CODES.includes(code as BlockCode);
}

/** Why a command was refused or a run failed. Later releases add codes, so keep a default branch. */
export type ErrorCode =
  // The caller
  /** An argument or option is not valid. The message names the field. */
  | 'invalid_input'
  /** The project is busy, usually with a run. Wait for the run to end, or send the prompt with `queue: true`. */
  | 'busy'
  /** The orchestrator or the handler has been closed, or you stopped following a run before it ended. */
  | 'closed'
  /** The project, file, checkpoint or other item does not exist. */
  | 'not_found'
  /** `model` is not the id of any model in the `models` option. */
  | 'unknown_model'
  /** The input is over a size limit. The message states the limit. */
  | 'too_large'
  /** The question has already been answered or has expired, or its run was aborted. */
  | 'question_closed'
  /** The approval has already been decided or has expired, or its run was aborted. */
  | 'approval_closed'
  /** The plan can no longer be approved, because a newer plan or a build has replaced it. */
  | 'plan_closed'
  /** The project id or the slug is already taken. */
  | 'already_exists'
  /** Someone else changed the same files, branch or site first. Nothing was changed. */
  | 'conflict'
  /** `files.editText()` could not find the text in the source, for example because the text comes from data. */
  | 'not_editable'
  /** Your `authorize` function refused the request with 401, because nobody is signed in. */
  | 'unauthorized'
  /** Your `authorize` function refused the request, or its origin is not in the handler's `origins`. */
  | 'forbidden'
  /** The user is over one of the handler's rate limits, or your `authorize` function refused with 429. */
  | 'too_many_requests'
  /** The client could not reach the server, or lost the connection before the response. Only clients throw this. */
  | 'network_error'
  // Files
  /** A path leads outside the project's folder. */
  | 'outside_project'
  /** The sandbox's file system refused an operation. */
  | 'file_error'
  /** The install or the dev server failed on the project's files. The message includes the end of the log. */
  | 'preview_failed'
  /** The production build failed. The message includes the end of the log. */
  | 'build_failed'
  /** The imported files contain no app that can be run, or contain several apps. */
  | 'unsupported_project'
  /** The git repository could not be reached, or it refused the request. */
  | 'git_failed'
  /** The release did not build, or failed a check. The live site is unchanged. */
  | 'publish_failed'
  /** A migration would delete some of the published app's data. Pass `allowDataLoss: true` to publish anyway. */
  | 'data_loss'
  /** The app's database refused the SQL, or the SQL is not a single `SELECT`. */
  | 'query_failed'
  // A gate
  /** A gate denied the action or threw an error. */
  | 'blocked'
  /** `creditGate` denied the action, because the user's balance is used up. */
  | 'no_credit'
  /** `budgetGate` denied the action, because the run or the project has reached its budget. */
  | 'over_budget'
  /** `entitlementGate` denied the action, because the user may not use this model or project type. */
  | 'not_entitled'
  // The model
  /** The model provider failed for a reason that has no other code. See `reason` and the message. */
  | 'model_error'
  /** The model provider rejected the API key. */
  | 'model_auth'
  /** The model provider is overloaded or unreachable, or it returned a server error. */
  | 'model_unavailable'
  /** The model provider's rate limit or quota was reached. */
  | 'rate_limited'
  /** The model's reply broke off before its end. */
  | 'stream_interrupted'
  /** The model sent nothing for longer than the stall timeout. */
  | 'stream_stalled'
  /** The model refused to answer. */
  | 'content_filtered'
  /** The model replied twice in a row with no text and no tool calls. */
  | 'empty_response'
  /** The model provider said that the request is larger than the context window. */
  | 'context_overflow'
  /** The model provider rejected part of the conversation, such as a reasoning signature. */
  | 'invalid_history'
  /** The model provider rejected an image, or the model does not accept images. */
  | 'image_rejected'
  // The run
  /** The system prompt, the tools and the user's request do not fit the context window, even with no history. */
  | 'request_too_large'
  /** A tool call or a check failed four times with the same error. */
  | 'retry_limit'
  // Infrastructure
  /** The sandbox provider cannot be used. The message says why. */
  | 'sandbox_unavailable'
  /** The sandbox no longer exists. The engine replaces a lost sandbox, so a run fails only after losing four. */
  | 'sandbox_lost'
  /** The project type's template could not be fetched or read. */
  | 'template_failed'
  /** The template's dependencies could not be installed. */
  | 'install_failed'
  /** The store cannot be reached or is misconfigured. */
  | 'store_unavailable'
  /** The queue cannot be reached or is misconfigured. */
  | 'queue_unavailable'
  /** No Chromium was found, or it could not be started or reached. */
  | 'browser_unavailable'
  /** The app's database cannot be reached or is misconfigured. */
  | 'database_unavailable'
  /** A published app's server does not start, or all `maxSiteServers` are in use. */
  | 'site_unavailable'
  /** No worker picked up the run within `queueTimeoutMs`. */
  | 'queue_timeout'
  /** The store was written by a newer version of Buildloop. The store was not changed. */
  | 'newer_format'
  /** Another worker has taken over the project, so this worker can no longer write to it. */
  | 'lease_lost'
  /** Three workers died while they were executing this run. */
  | 'worker_crashed'
  /** An unexpected error occurred. */
  | 'internal';

/** A more exact cause for a model's error code. Later releases add reasons. */
export type FailureReason =
  /** With `rate_limited`: the account's quota or credit is used up, so retrying soon will not help. */
  | 'out_of_quota'
  /** With `model_unavailable`: no connection to the provider could be made. */
  | 'unreachable'
  /** With `model_unavailable`: the provider returned HTTP 500. */
  | 'server_error'
  /** With `model_error`: the provider has no model with that name. */
  | 'model_not_found'
  /** With `model_error`: the model or its server does not support tool calls. */
  | 'no_tools'
  /** With `context_overflow`: the request alone is larger than the account's tokens-per-minute limit. */
  | 'over_rate_limit'
  /** With `model_error`: the server truncated the prompt to fit its own context window. */
  | 'prompt_truncated';

/** Extra information about an error. These fields are safe to show to users. */
export interface ErrorDetails {
  /** A more exact cause, for some model errors. */
  reason?: FailureReason;
  /** How long to wait before retrying, in milliseconds, if the provider or server said so. */
  retryAfterMs?: number;
  /** With `stream_stalled`: how long the model was silent, in milliseconds. */
  silentMs?: number;
  /** With `conflict`: the paths of the conflicting files. */
  paths?: string[];
}

/** An error as plain data. Events and run results carry errors in this form. */
export interface ErrorInfo extends ErrorDetails {
  /** The kind of error. Branch on this, and not on `message`. */
  code: ErrorCode;
  /** What went wrong and what to do. It can name your servers, so use `publicError()` before you show it to users. */
  message: string;
}

/**
 * The error that Buildloop throws for a wrong call or an infrastructure failure. A run that fails does not throw: its
 * result has the error.
 *
 * @example
 * ```ts
 * import { BuildloopError } from '@buildloop/core';
 *
 * try {
 *   await builder.send({ projectId, prompt: 'Add a dark theme' });
 * } catch (error) {
 *   if (error instanceof BuildloopError && error.code === 'busy') console.log('Wait for the current run to end.');
 *   else throw error;
 * }
 * ```
 */
export class BuildloopError extends Error {
  override readonly name = 'BuildloopError';
  /** The kind of error. Branch on this, and not on `message`. */
  readonly code: ErrorCode;
  /** Whether the same call might succeed if you try it again later. */
  readonly retryable: boolean;
  /** A more exact cause, for some model errors. */
  readonly reason?: FailureReason;
  /** How long to wait before retrying, in milliseconds, if the provider or server said so. */
  readonly retryAfterMs?: number;
  /** With `stream_stalled`: how long the model was silent, in milliseconds. */
  readonly silentMs?: number;
  /** With `conflict`: the paths of the conflicting files. */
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
  return `The ${service} is temporarily unavailable. The project did not cause this.`;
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
