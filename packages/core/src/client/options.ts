/** What the client needs of a WebSocket. A browser's fits, and so does that of the `ws` package. */
export interface SocketLike {
  send(data: string): void;
  close(): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
}

export interface ClientOptions {
  /** Where the handler is mounted, such as `https://example.com/vibe`. In a page, `/vibe` will do. */
  url: string;
  /** Sent as a bearer token. A function is asked at each request and reconnection, so it can renew one. */
  token?: string | (() => string | undefined | Promise<string | undefined>);
  /** `include` sends cookies to a server on another origin. */
  credentials?: 'omit' | 'same-origin' | 'include';
  /** How events arrive. Default `sse`. Commands go over HTTP either way. */
  transport?: 'sse' | 'websocket';
  /** Default: the global one. */
  fetch?(request: Request): Response | Promise<Response>;
  /** Default: the global one, which Node 20 lacks. */
  WebSocket?: new (
    url: string,
    protocols: string[],
  ) => SocketLike;
  /** How long a stream may be silent before it counts as lost. Default 45 s, which is three keep-alives. */
  silenceMs?: number;
}
