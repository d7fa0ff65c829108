/**
 * The part of the WebSocket API that the client uses. A browser's `WebSocket` and the class from the `ws` package both
 * fit.
 */
export interface SocketLike {
  /** Sends a text message. */
  send(data: string): void;
  /** Closes the connection. */
  close(): void;
  /** Adds a listener for a change in the connection's state. */
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
  /** Adds a listener for incoming messages. */
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
}

/** Options for `createClient()`. */
export interface ClientOptions {
  /**
   * The URL at which the handler is mounted, such as `https://example.com/vibe`. In a browser, you can use a path such
   * as `/vibe`.
   */
  url: string;
  /**
   * A bearer token to send with each request. A function is called for each request and reconnection, so it can refresh
   * the token.
   */
  token?: string | (() => string | undefined | Promise<string | undefined>);
  /** The `credentials` option for `fetch`. Use `include` to send cookies to a server on another origin. */
  credentials?: 'omit' | 'same-origin' | 'include';
  /**
   * How the client receives events: by server-sent events or over a WebSocket. Commands always use HTTP.
   *
   * @defaultValue `'sse'`
   */
  transport?: 'sse' | 'websocket';
  /**
   * A custom `fetch` function.
   *
   * @defaultValue The global `fetch`
   */
  fetch?(request: Request): Response | Promise<Response>;
  /**
   * A custom WebSocket class for the `websocket` transport. Node 20 has no global `WebSocket`, so pass the class from
   * the `ws` package there.
   *
   * @defaultValue The global `WebSocket`
   */
  WebSocket?: new (
    url: string,
    protocols: string[],
  ) => SocketLike;
  /**
   * How long an event stream may be silent before the client treats the connection as lost and reconnects, in
   * milliseconds.
   *
   * @defaultValue `45_000` (45 seconds, or three keep-alive intervals)
   */
  silenceMs?: number;
}
