import type { ChatCompletionsOptions } from './options.js';

export type Post = (body: string, signal: AbortSignal) => Promise<Response>;

/** The Fetch standard has the body of any other request copied, in case it must be sent again. Ours is a whole history. */
const UNCOPIED = { redirect: 'error', window: null } as const;

export function poster(options: ChatCompletionsOptions): Post {
  const url = new URL(options.baseURL);
  url.pathname = url.pathname.replace(/(?:\/chat\/completions)?\/?$/, '/chat/completions');
  let followsRedirects = options.fetch !== undefined;

  return function post(body, signal): Promise<Response> {
    const { apiKey, fetch: send = fetch } = options;
    const headers = new Headers(options.headers);
    headers.set('content-type', 'application/json');
    if (apiKey) headers.set('authorization', `Bearer ${apiKey}`);
    const redirects = followsRedirects ? undefined : UNCOPIED;
    return send(url, { method: 'POST', headers, body, signal, ...redirects }).catch((error: Error) => {
      // The cause of a failed `fetch` is what says why.
      const { name, message } = error.cause instanceof Error ? error.cause : error;
      if (!redirects || !/redirect/i.test(message)) throw { name, message, cause: error, isRetryable: true };
      followsRedirects = true;
      return post(body, signal);
    });
  };
}
