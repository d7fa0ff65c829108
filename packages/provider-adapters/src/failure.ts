import { BuildloopError, type ErrorCode, type FailureReason, type ModelRequest, redact } from '@buildloop/core';
import { type ErrorFacts, readErrorFacts } from './error-facts.js';
import type { ModelFacts, Settings } from './model-facts.js';
import {
  isImageRejection,
  isInvalidHistory,
  isOutOfQuota,
  isOverflow,
  isOverRateLimit,
  isUnknownModel,
  needsResponsesApi,
  takesNoTools,
} from './refusals.js';

/** Where an error came from: the call itself, reading its stream, or an `error` part in that stream. */
export type Source = 'call' | 'read' | 'part';

interface Kind {
  code: ErrorCode;
  reason?: FailureReason;
  retryable: boolean;
  /** Follows the model's id. */
  what: string;
  /** It names only settings that its reader has. */
  advice: string | ((settings: Settings) => string);
  /** Set where the provider's words are likely to hold a key or a whole response. */
  unquoted?: true;
}

const KINDS = {
  noKey: {
    code: 'model_auth',
    retryable: false,
    what: 'has no API key',
    advice: ({ apiKey }) => (apiKey ? `Set ${apiKey}.` : 'Pass an API key to its provider.'),
  },
  badKey: {
    code: 'model_auth',
    retryable: false,
    what: 'did not accept the API key',
    advice: ({ apiKey }) =>
      apiKey ? `Check that ${apiKey} holds a valid key.` : 'Check that its provider is given a valid key.',
    unquoted: true,
  },
  badHeader: {
    code: 'model_auth',
    retryable: false,
    what: 'was given an API key or header that is not valid in HTTP',
    advice: ({ apiKey = 'it' }) => `Check ${apiKey} for line breaks and stray characters.`,
    unquoted: true,
  },
  forbidden: {
    code: 'model_auth',
    retryable: false,
    what: 'denied access',
    advice: 'Check that the API key may use this model.',
  },
  noQuota: {
    code: 'rate_limited',
    reason: 'out_of_quota',
    retryable: false,
    what: 'is out of quota or credit',
    advice: "Check the account's plan and billing.",
  },
  rateLimited: { code: 'rate_limited', retryable: true, what: 'is rate limited', advice: 'Wait, then try again.' },
  unavailable: {
    code: 'model_unavailable',
    retryable: true,
    what: 'is unavailable',
    advice: 'Try again later, or use another model.',
  },
  serverError: {
    code: 'model_unavailable',
    reason: 'server_error',
    retryable: true,
    what: 'is unavailable',
    advice: 'Try again later, or use another model.',
  },
  unreachable: {
    code: 'model_unavailable',
    reason: 'unreachable',
    retryable: true,
    what: 'could not be reached',
    advice: ({ baseURL }) =>
      baseURL ? `Check the network and ${baseURL}, and make sure that the server is running.` : 'Check the network.',
  },
  notFound: {
    code: 'model_error',
    reason: 'model_not_found',
    retryable: false,
    what: 'was not found',
    advice: ({ model = 'the model id', baseURL }) => `Check ${model}${baseURL ? ` and ${baseURL}` : ''}.`,
  },
  wrongApi: {
    code: 'model_error',
    retryable: false,
    what: 'cannot do this over Chat Completions',
    advice: ({ inCode }) => `Use it through OpenAI's Responses API${inCode ? ', as fromAiSdk(openai(id)) does' : ''}.`,
  },
  overflow: {
    code: 'context_overflow',
    retryable: false,
    what: 'was sent more tokens than its context window holds',
    advice: ({ contextWindow }) =>
      contextWindow
        ? `If this keeps happening, set a smaller context window with ${contextWindow}.`
        : 'If this keeps happening, use another model.',
  },
  overRateLimit: {
    code: 'context_overflow',
    reason: 'over_rate_limit',
    retryable: false,
    what: "was sent a request larger than the account's limit of tokens per minute",
    advice: "Raise the account's rate limit, or use another model.",
  },
  noTools: {
    code: 'model_error',
    reason: 'no_tools',
    retryable: false,
    what: 'does not support tool calls',
    advice: 'Enable tool calling on its server, or use a model that supports tools.',
  },
  badHistory: {
    code: 'invalid_history',
    retryable: false,
    what: 'rejected the conversation history',
    advice: ({ inCode }) =>
      `If this keeps happening, ${inCode ? 'check the sendReasoning option, or ' : ''}use another model.`,
  },
  badImage: {
    code: 'image_rejected',
    retryable: false,
    what: 'refused an image',
    advice: 'Send a different image, or use a model that supports images.',
  },
  cut: { code: 'stream_interrupted', retryable: true, what: 'broke off in mid-reply', advice: 'Try again.' },
  outwaited: {
    code: 'stream_stalled',
    retryable: true,
    what: 'sent nothing until fetch timed out',
    advice: ({ inCode }) =>
      inCode
        ? "Node's fetch times out after 5 minutes, regardless of stallTimeoutMs. If the model is slow, pass its provider a custom fetch with a longer headersTimeout and bodyTimeout."
        : 'The timeout is 5 minutes. Check the model server, or use a faster model.',
    unquoted: true,
  },
  garbled: {
    code: 'stream_interrupted',
    retryable: true,
    what: 'sent a reply that could not be read',
    advice:
      'Try again. If this keeps happening, check that the provider package is the right one for this server and is up to date.',
    unquoted: true,
  },
  other: {
    code: 'model_error',
    retryable: false,
    what: 'failed',
    advice: ({ inCode }) =>
      inCode ? "Check the model's options, or use another model." : 'If this keeps happening, use another model.',
  },
} satisfies Record<string, Kind>;

const GARBLED = ['AI_JSONParseError', 'AI_TypeValidationError', 'SyntaxError'];
const FETCH_TIMEOUTS = ['UND_ERR_HEADERS_TIMEOUT', 'UND_ERR_BODY_TIMEOUT'];

/** The error for a reply that ended with neither a proper finish nor a reason. */
export function interrupted(id: string): BuildloopError {
  const { code, retryable, what, advice } = KINDS.cut;
  return new BuildloopError(code, `${id} ${what}. ${advice}`, { retryable });
}

/** Classifies a provider's error. The original is not kept as the `cause`, because it holds the whole request. */
export function toFailure(
  thrown: unknown,
  source: Source,
  { id, provider, settings }: ModelFacts,
  request: ModelRequest,
): BuildloopError {
  const facts = readErrorFacts(thrown);
  const kind: Kind = kindOf(facts, source, provider, request);
  const { name, status, retryAfterMs } = facts;
  const code = facts.code && redact(facts.code, request);

  const labels = [...new Set([status?.toString(), code])].filter(Boolean).join(', ');
  const words = kind.unquoted ? '' : redact(facts.message, request).replace(/[.:]$/, '');
  const advice = typeof kind.advice === 'string' ? kind.advice : kind.advice(settings);
  const message = `${id} ${kind.what}${labels && ` (${labels})`}${words && `: ${words}`}. ${advice}`;
  const retryable = kind === KINDS.other ? facts.retryable : kind.retryable;
  return new BuildloopError(kind.code, message, {
    retryable,
    reason: kind.reason,
    // A wait beside a lasting refusal would mislead.
    retryAfterMs: retryable ? retryAfterMs : undefined,
    cause: { name, status, code },
  });
}

function kindOf(facts: ErrorFacts, source: Source, provider: string, request: ModelRequest): Kind {
  const { name, message, status, code, retryable } = facts;
  if (name === 'AI_LoadAPIKeyError') return KINDS.noKey;
  if (name === 'TypeError' && /invalid header value|ByteString/.test(message)) return KINDS.badHeader;
  // Google answers a wrong key with 400.
  if (status === 401 || code === 'API_KEY_INVALID') return KINDS.badKey;
  if (status === 403) return KINDS.forbidden;
  // These quote the reply, whose words could be taken for the provider's.
  if (!status && GARBLED.includes(name ?? '')) return KINDS.garbled;
  if (isOverRateLimit(facts)) return KINDS.overRateLimit;
  if (takesNoTools(facts)) return KINDS.noTools;
  if (isOverflow(facts, provider)) return KINDS.overflow;
  if (needsResponsesApi(facts)) return KINDS.wrongApi;
  if (isInvalidHistory(facts)) return KINDS.badHistory;
  if (isImageRejection(facts, request)) return KINDS.badImage;
  if (isUnknownModel(facts)) return KINDS.notFound;
  if (isOutOfQuota(facts)) return KINDS.noQuota;
  if (status === 429) return KINDS.rateLimited;
  if (status === 500) return KINDS.serverError;
  if (status) return status === 408 || status > 500 ? KINDS.unavailable : KINDS.other;

  if (FETCH_TIMEOUTS.includes(code ?? '')) return KINDS.outwaited;
  if (source === 'read' || name === 'AI_InvalidResponseDataError') return KINDS.cut;
  // The caller's own abort never gets here, so this one is the timeout of a custom `fetch`.
  const timedOut = name === 'AbortError' || name === 'TimeoutError';
  return source === 'call' && (retryable || timedOut) ? KINDS.unreachable : KINDS.other;
}
