import { pause } from '../async/abort.js';
import { PREAMBLE_TOKENS } from '../context/compaction-plan.js';
import { COMPACT_PAST } from '../context/context-manager.js';
import { imagesIn } from '../context/image-budget.js';
import { estimateTokens, inputLimit, textTokens } from '../context/tokens.js';
import type { RunState } from '../log/run-state.js';
import { DEFAULT_STALL_TIMEOUT_MS } from '../model/stall-timer.js';
import type { ModelProvider, ModelRequest } from '../ports/model.js';
import { type BuildloopError, type ErrorCode, type ErrorInfo, toErrorInfo } from '../protocol/errors.js';
import { describeFailure, duration } from '../protocol/model-failures.js';
import type { ActiveRun } from './active-run.js';
import { failoverTargets } from './models.js';

const DEFAULT_MAX_RETRIES = 4;
/** A busy provider charges nothing for a try. This many outlast two minutes, however the jitter falls. */
const DEFAULT_MAX_RETRIES_WHILE_BUSY = 11;
const DEFAULT_BASE_DELAY_MS = 500;
const DEFAULT_MAX_DELAY_MS = 120_000;
/** Backoff grows no further, so that the end of an outage is soon noticed. */
const MAX_BACKOFF_MS = 30_000;
/** A switch of model starts the retries afresh, so this bounds a turn whatever a fitter does. */
const MAX_OTHER_ATTEMPTS = 12;
const RETRIED_ONCE: ErrorCode[] = ['empty_response', 'context_overflow', 'invalid_history', 'image_rejected'];

interface Retry {
  action: 'retry';
  delayMs: number;
  /** For the user, such as `sonnet is overloaded or down`. */
  cause: string;
}

type Recovery = Retry | { action: 'failover'; to: ModelProvider } | { action: 'fail'; error: ErrorInfo };

interface FailedAttempt {
  error: BuildloopError;
  model: ModelProvider;
  request: ModelRequest;
}

/** What follows a failed model call. It is the only layer that retries, and `run` does not yet hold this failure. */
export function recover(
  { error, model, request }: FailedAttempt,
  run: RunState,
  { models, retry }: Pick<ActiveRun, 'models' | 'retry'>,
): Recovery {
  const { maxRetries, baseDelayMs = DEFAULT_BASE_DELAY_MS, maxDelayMs = DEFAULT_MAX_DELAY_MS } = retry;
  const info = toErrorInfo(error);
  const { code, reason, message, retryAfterMs = 0 } = info;
  const isFirst = run.failures.every((failure) => failure.code !== code);
  const tookOver = run.failedModels.length > 0 ? ` Before that, ${run.failedModels.join(' and ')} had failed.` : '';
  const fail = (note = ''): Recovery => ({ action: 'fail', error: { ...info, message: message + note + tookOver } });
  const cause = `${model.id} ${describeFailure(info)?.what ?? 'failed'}`;
  const retryIn = (delayMs: number): Retry => ({ action: 'retry', delayMs, cause });
  if (run.failedAttempts >= (maxRetries ?? DEFAULT_MAX_RETRIES_WHILE_BUSY) + MAX_OTHER_ATTEMPTS) return fail();

  // These are about the request or the reply, not the provider's health. An overflow is compacted before its retry.
  if (code === 'content_filtered') return fail();
  if (code === 'empty_response' || code === 'context_overflow') {
    if (isFirst) return retryIn(0);
    // Another model has another rate limit.
    if (reason !== 'over_rate_limit') return fail();
  }
  // Recording one of these takes the reasoning or the images out of the history.
  const isRepaired =
    code === 'invalid_history' ? holdsReasoning(request) : code === 'image_rejected' && holdsImages(request);
  if (isRepaired && isFirst) return retryIn(0);

  // A model too small for the request would only turn a passing fault into a final one.
  const to = failoverTargets(models, run, model).find(
    (target) => leastTokens(request, run) < inputLimit(target) * COMPACT_PAST,
  );
  if (to) return { action: 'failover', to };

  if (!error.retryable) return fail();
  if (retryAfterMs > maxDelayMs) {
    return fail(` It asked to wait until ${new Date(Date.now() + retryAfterMs).toISOString()}.`);
  }
  const retried = run.failures.filter((failure) => !RETRIED_ONCE.includes(failure.code));
  if (!hasRetryLeft(info, retried, maxRetries)) {
    return fail(retried.length > 0 ? ` It was tried ${retried.length + 1} times.` : '');
  }
  const backoff = Math.min(baseDelayMs * 2 ** retried.length, Math.max(baseDelayMs, MAX_BACKOFF_MS), maxDelayMs);
  // The jitter keeps runs that failed together from retrying together.
  return retryIn(Math.max(retryAfterMs, Math.round(backoff * (1 - Math.random() / 4))));
}

/** Waits out a retry's delay, with a `status` for each second that is left. */
export async function waitToRetry({ delayMs, cause }: Retry, { journal, signal }: ActiveRun): Promise<void> {
  let leftMs = delayMs;
  do {
    const when = leftMs > 0 ? ` in ${duration(leftMs)}` : '';
    journal.emit({ type: 'status', phase: 'retrying', message: `${cause}. Trying again${when}` });
    const stepMs = leftMs % 1000 || Math.min(leftMs, 1000);
    if (stepMs > 0) await pause(stepMs, signal);
    leftMs -= stepMs;
  } while (leftMs > 0);
}

function hasRetryLeft(error: ErrorInfo, retried: RunState['failures'], maxRetries?: number): boolean {
  const { code, silentMs = 0 } = error;
  // Each stall has already cost minutes.
  const stalls = retried.filter((failure) => failure.code === 'stream_stalled').length;
  if (code === 'stream_stalled' && stalls >= (silentMs > DEFAULT_STALL_TIMEOUT_MS ? 1 : 2)) return false;
  if (maxRetries !== undefined) return retried.length < maxRetries;

  const alike = retried.filter((failure) => isBusy(failure) === isBusy(error)).length;
  return alike < (isBusy(error) ? DEFAULT_MAX_RETRIES_WHILE_BUSY : DEFAULT_MAX_RETRIES);
}

/** With a reason, such as a wrong address, the fault is not one of load. */
function isBusy({ code, reason }: Pick<ErrorInfo, 'code' | 'reason'>): boolean {
  return (code === 'rate_limited' || code === 'model_unavailable') && !reason;
}

/** What no compaction can take away. */
function leastTokens({ system, tools }: ModelRequest, { prompt }: RunState): number {
  return estimateTokens({ system, tools, history: [] }) + textTokens(prompt) + PREAMBLE_TOKENS;
}

function holdsReasoning({ messages }: ModelRequest): boolean {
  return messages.some(
    (message) =>
      message.role === 'assistant' &&
      message.content.some((part) => part.type === 'thinking' || part.metadata || 'providerCallId' in part),
  );
}

function holdsImages({ messages }: ModelRequest): boolean {
  return imagesIn(messages).length > 0;
}
