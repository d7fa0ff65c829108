import { isObject } from '../options.js';

/** A server's error, in the fields that the AI SDK's have, so that both are classified alike. */
export function refusal(responseBody: string, response?: Response): object {
  const fields = {
    responseBody,
    statusCode: response?.status,
    responseHeaders: Object.fromEntries(response?.headers ?? []),
  };
  const data = parse(responseBody);
  // A web page is a proxy's, and says no more than its status.
  if (!data) return { ...fields, message: /^\s*(<|$)/.test(responseBody) ? response?.statusText : responseBody };
  // Ollama's error is a string. vLLM and Mistral may have no `error`, and FastAPI has a `detail`.
  const given = typeof data.error === 'string' ? { message: data.error } : data.error;
  const error: Record<string, unknown> = isObject(given) ? given : data;
  // OpenRouter's own message may say no more than that the vendor failed.
  const detail = Array.isArray(error.detail) ? JSON.stringify(error.detail) : error.detail;
  const words = [error.message ?? detail, isObject(error.metadata) && error.metadata.raw];
  return { ...fields, data: { error }, message: words.filter((text) => typeof text === 'string').join(': ') };
}

export function holdsError(body: string): boolean {
  // Most bodies are streams, for which a failed parse would cost a stack trace.
  return /^\s*[[{]/.test(body) && Boolean(parse(body)?.error);
}

function parse(body: string): Record<string, unknown> | undefined {
  try {
    // Gemini puts its error in a list.
    return [JSON.parse(body)].flat().find(isObject);
  } catch {
    return undefined;
  }
}
