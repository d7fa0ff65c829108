import { readRetryAfterMs } from './retry-after.js';

/** What can be learned from whatever a provider package threw, or put in an `error` part. */
export interface ErrorFacts {
  name?: string;
  /** As the provider wrote it, so it may quote the prompt or a key. */
  message: string;
  /** All that the provider said, to match wordings against. A proxy may bury the vendor's message in its body. */
  words: string;
  /** Whether the response had an empty body. */
  bodiless: boolean;
  /** The HTTP status of a failure, or the one that an error inside a stream stands for. */
  status?: number;
  /** The vendor's name for the error, such as `overloaded_error`, or the system's, such as `ECONNREFUSED`. */
  code?: string;
  retryable?: boolean;
  retryAfterMs?: number;
}

/** Errors inside a stream often come with a name and no status. */
const STATUS_OF_CODE: [code: RegExp, status: number][] = [
  [/invalid_request/, 400],
  [/authentication|invalid_api_key/, 401],
  [/billing_error/, 402],
  [/permission/, 403],
  [/not_found/, 404],
  [/request_too_large/, 413],
  [/rate_limit|insufficient_quota/, 429],
  [/overloaded|server_error|^api_error$|timeout_error/, 503],
];

/** Deep enough for a socket's error, under `fetch`, the AI SDK and the gateway. It also ends a cycle. */
const MAX_CAUSES = 6;

/** A reason comes early in a body. What follows is likely to be an echo of the request. */
const MAX_BODY_CHARS = 2000;

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? (value as Fields) : {});
const firstText = (...values: unknown[]) => values.find((value): value is string => typeof value === 'string');
/** Some proxies write the status as a string. */
const firstStatus = (...values: unknown[]) => values.map(Number).find((status) => status >= 400 && status < 600);

/** It goes by fields, not classes: each provider package may bring its own copy of those, and streams hold none. */
export function readErrorFacts(thrown: unknown): ErrorFacts {
  const error = fieldsOf(thrown);
  const event = unparsedBody(error);
  const body = fieldsOf(fieldsOf(error.data).error ?? error.error ?? event);
  // Google gives the exact reason in a list of details.
  const details = [body.details ?? fieldsOf(error.data).details].flat().map(fieldsOf);
  const reasons = details.map(({ reason }) => reason);
  const code = firstText(...reasons, body.code, body.type, body.status, codeAmongCauses(error), error.type);
  const implied = STATUS_OF_CODE.find(([pattern]) => pattern.test(code ?? ''))?.[1];
  // Anthropic's V2 and V3 packages make up a 500 for most errors that open a stream.
  const given = event && implied && error.statusCode === 500 ? undefined : error.statusCode;
  const message = firstText(thrown, error.message, body.message) ?? '';
  // The gateway keeps the response on its error's cause.
  const { responseHeaders, responseBody } = 'responseBody' in error ? error : fieldsOf(error.cause);
  const words = [message, code, firstText(responseBody)].map((text) => text?.slice(0, MAX_BODY_CHARS)).join('\n');
  return {
    name: firstText(error.name),
    message,
    words,
    bodiless: responseBody === '',
    status: firstStatus(given, error.code, body.code, implied),
    code,
    retryable: typeof error.isRetryable === 'boolean' ? error.isRetryable : undefined,
    retryAfterMs: readRetryAfterMs(fieldsOf(responseHeaders), details, words),
  };
}

/** Anthropic's packages keep an error that opens a stream only as text. */
function unparsedBody({ responseBody, data }: Fields): Fields | undefined {
  if (data || typeof responseBody !== 'string') return undefined;
  try {
    return fieldsOf(JSON.parse(responseBody));
  } catch {
    return undefined;
  }
}

function codeAmongCauses(error: Fields, depth = MAX_CAUSES): string | undefined {
  return firstText(error.code) ?? (depth > 0 ? codeAmongCauses(fieldsOf(error.cause), depth - 1) : undefined);
}
