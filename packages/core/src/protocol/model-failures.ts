import type { ErrorCode, ErrorInfo, FailureReason } from './errors.js';
import type { Delta } from './events.js';

/** What happened, to follow a model's name, and what the person who sent the prompt can do. */
type Wording = [what: string, advice: string];

const TELL_HOST = 'Whoever runs this service can';

const WORDINGS: Partial<Record<ErrorCode | FailureReason, Wording>> = {
  rate_limited: ['is getting too many requests', 'Try again in a minute.'],
  out_of_quota: ['has no quota or credit left', `${TELL_HOST} add more.`],
  model_unavailable: ['is overloaded or down', 'Try again in a few minutes.'],
  server_error: ['had a server error', 'Try again.'],
  unreachable: [
    'could not be reached',
    `${TELL_HOST} check that the model is running and that its address is correct.`,
  ],
  model_not_found: ['is not known to its provider', `${TELL_HOST} check its name.`],
  model_auth: ["did not accept this service's key", `${TELL_HOST} check the key.`],
  no_tools: ['cannot use tools', `${TELL_HOST} choose a model that supports tools.`],
  over_rate_limit: ['was sent more than its rate limit allows at once', `${TELL_HOST} raise that limit.`],
  prompt_truncated: ['read only a part of the conversation', `${TELL_HOST} give it a larger context window.`],
  model_error: ['could not handle the request', `${TELL_HOST} see the provider's error.`],
  stream_interrupted: ['broke off its reply', 'Try again.'],
  stream_stalled: ['stopped responding', 'Try again, or ask for a smaller change.'],
  empty_response: ['gave an empty reply', 'Try again.'],
  context_overflow: ['was sent more than it can take', 'Try a shorter message.'],
  invalid_history: ['refused the conversation so far', 'Try again.'],
  image_rejected: ['could not take an image', 'Try again without it.'],
  content_filtered: ['declined to answer', 'Try rephrasing your message.'],
};

/** How a model call failed, in words that anyone may see. Nothing, for an error that is not a model's. */
export function describeFailure({
  code,
  reason,
  retryAfterMs,
  silentMs,
}: ErrorInfo): { what: string; advice: string } | undefined {
  const wording = WORDINGS[reason ?? code] ?? WORDINGS[code];
  if (!wording) return undefined;
  return {
    what: silentMs ? `was silent for ${duration(silentMs)}` : wording[0],
    advice: retryAfterMs ? `Wait ${duration(retryAfterMs)}, then try again.` : wording[1],
  };
}

export function silenceStatus(modelId: string, silentMs: number): Delta {
  return { type: 'status', phase: 'model_silent', message: `${modelId} has been silent for ${duration(silentMs)}` };
}

/** Such as `21 s`, `3 min 15 s` or `2 h 5 min`. It rounds up, so that a wait is never understated. */
export function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.ceil(seconds / 60);
  const both = (count: number, large: string, small: string): string =>
    `${Math.floor(count / 60)} ${large}${count % 60 > 0 ? ` ${count % 60} ${small}` : ''}`;
  if (seconds < 60) return `${seconds} s`;
  return seconds < 3600 ? both(seconds, 'min', 's') : both(minutes, 'h', 'min');
}
