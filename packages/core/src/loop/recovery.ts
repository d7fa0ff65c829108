import { PREAMBLE_TOKENS } from '../context/compaction-plan.js';
import { COMPACT_PAST } from '../context/context-manager.js';
import { estimateTokens, textTokens } from '../context/tokens.js';
import type { RunState } from '../log/run-state.js';
import type { ModelProvider, ModelRequest, Models } from '../ports/model.js';
import type { BuildloopError, ErrorCode, ErrorInfo } from '../protocol/errors.js';
import type { RetryOptions } from './loop.js';
import { failoverTargets } from './models.js';

export const DEFAULT_RETRY: Required<RetryOptions> = { maxRetries: 4, baseDelayMs: 500, maxDelayMs: 60_000 };
/** Each stall has already cost minutes. */
const MAX_STALL_RETRIES = 2;
/** A switch of model starts the retries afresh, so this bounds a turn whatever a fitter does. */
const MAX_OTHER_ATTEMPTS = 12;
const RETRIED_ONCE: ErrorCode[] = ['empty_response', 'context_overflow', 'invalid_history', 'image_rejected'];
const YEAR_MS = 365 * 24 * 3_600_000;

type Recovery =
  | { action: 'retry'; delayMs: number }
  | { action: 'failover'; to: ModelProvider }
  | { action: 'fail'; error: ErrorInfo };

interface FailedAttempt {
  error: BuildloopError;
  model: ModelProvider;
  request: ModelRequest;
}

/** What follows a failed model call. It is the only layer that retries, and `run` does not yet hold this failure. */
export function recover(
  { error, model, request }: FailedAttempt,
  run: RunState,
  { models, retry }: { models: Models; retry: Required<RetryOptions> },
): Recovery {
  const { code, message, retryable, retryAfterMs } = error;
  const earlier = (wanted: ErrorCode): number => run.failures.filter((failure) => failure === wanted).length;
  const tookOver = run.failedModels.length > 0 ? ` Before that, ${run.failedModels.join(' and ')} had failed.` : '';
  const fail = (note = ''): Recovery => ({ action: 'fail', error: { code, message: message + note + tookOver } });
  if (run.failedAttempts >= retry.maxRetries + MAX_OTHER_ATTEMPTS) return fail();

  // These are about the request or the reply, not the provider's health. An overflow is compacted before its retry.
  if (code === 'content_filtered') return fail();
  if (code === 'empty_response' || code === 'context_overflow') {
    return earlier(code) === 0 ? { action: 'retry', delayMs: 0 } : fail();
  }
  // Recording one of these takes the reasoning or the images out of the history.
  const isMended =
    code === 'invalid_history' ? holdsReasoning(request) : code === 'image_rejected' && holdsImages(request);
  if (isMended && earlier(code) === 0) return { action: 'retry', delayMs: 0 };

  // A model too small for the request would only turn a passing fault into a final one.
  const to = failoverTargets(models, run, model).find(
    ({ contextWindow }) => leastTokens(request, run) < contextWindow * COMPACT_PAST,
  );
  if (to) return { action: 'failover', to };

  if (!retryable) return fail();
  if (retryAfterMs !== undefined && retryAfterMs > retry.maxDelayMs) {
    return fail(` It asked to wait until ${new Date(Date.now() + Math.min(retryAfterMs, YEAR_MS)).toISOString()}.`);
  }
  const retries = run.failures.filter((failure) => !RETRIED_ONCE.includes(failure)).length;
  if (retries >= retry.maxRetries || (code === 'stream_stalled' && earlier(code) >= MAX_STALL_RETRIES)) {
    return fail(retries > 0 ? ` It was tried ${retries + 1} times.` : '');
  }
  // The jitter keeps runs that failed together from retrying together.
  const backoff = Math.min(retry.baseDelayMs * 2 ** retries, retry.maxDelayMs) * (1 - Math.random() / 4);
  return { action: 'retry', delayMs: Math.max(retryAfterMs ?? 0, Math.round(backoff)) };
}

/** What no compaction can take away. */
function leastTokens({ system, tools }: ModelRequest, { prompt }: RunState): number {
  return estimateTokens({ system, tools, history: [] }) + textTokens(prompt) + PREAMBLE_TOKENS;
}

function holdsReasoning({ messages }: ModelRequest): boolean {
  return messages.some(
    (message) =>
      message.role === 'assistant' && message.content.some((part) => part.type === 'thinking' || part.metadata),
  );
}

function holdsImages({ messages }: ModelRequest): boolean {
  return messages.some((message) => message.role === 'user' && message.content.some(({ type }) => type === 'image'));
}
