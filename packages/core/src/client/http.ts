import { BuildloopError, type ErrorCode, hasCode } from '../protocol/errors.js';
import type { ClientOptions } from './options.js';

/** The first retry is at once, since most cuts are a proxy's time limit. Later ones spread out to this. */
const BACKOFF_MS = { first: 250, most: 10_000 };
/** Together they outlast a server's restart. */
const MAX_ATTEMPTS = 7;
/** Well under the number of arguments that any engine allows. */
const BYTES_PER_CALL = 8_192;

export interface Call {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  path: string;
  query?: Record<string, unknown>;
  json?: object;
  bytes?: Uint8Array;
  signal?: AbortSignal;
}

export interface WireError {
  code: ErrorCode;
  message: string;
  retryable?: boolean;
  paths?: string[];
}

export function fromWire({ code, message, retryable, paths }: WireError): BuildloopError {
  return new BuildloopError(code, message, { retryable, paths });
}

export function networkError(what: string, cause?: unknown): BuildloopError {
  return new BuildloopError('network_error', `${what} Check the connection and the client's url.`, {
    retryable: true,
    cause,
  });
}

/** Makes a client's requests, and turns each way in which one can fail into a `BuildloopError`. */
export class Http {
  private readonly options: ClientOptions;
  private readonly base: string;

  constructor(options: ClientOptions) {
    this.options = options;
    this.base = String(options.url).replace(/\/+$/, '');
  }

  /** A relative one is resolved only now, so that a client can be made while a page is rendered on a server. */
  urlOf(path: string): URL {
    try {
      return new URL(this.base + path, (globalThis as { location?: { href: string } }).location?.href);
    } catch {
      throw new BuildloopError('invalid_input', `url must be like https://example.com/vibe, not "${this.base}".`);
    }
  }

  async token(): Promise<string | undefined> {
    const { token } = this.options;
    const given = typeof token === 'function' ? await token() : token;
    if (given && /[^ -~]/.test(String(given).trim()))
      throw new BuildloopError('invalid_input', 'token: must be one line of ASCII text.');
    return given;
  }

  /** Resolves with a successful response whose body is still to be read. */
  async open({ method, path, query = {}, json, bytes, signal }: Call): Promise<Response> {
    const { credentials, fetch: send = fetch } = this.options;
    const url = this.urlOf(path);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const token = await this.token();
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...((json ?? bytes) && { 'content-type': json ? 'application/json' : 'application/octet-stream' }),
    };
    const request = new Request(url, { method, headers, credentials, signal, body: bytes ?? JSON.stringify(json) });
    const response = await (async () => send(request))().catch((cause: unknown) => {
      throw networkError('The server could not be reached.', cause);
    });
    if (response.ok) return response;
    throw await refusalIn(response);
  }

  /** A call that is safe to repeat is tried again while the server is away. */
  async request<Result>(
    call: Call,
    read: (response: Response) => Promise<Result>,
    isRepeatable: boolean = call.method === 'GET',
  ): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await read(await this.open(call)).catch((cause: unknown) => {
          throw networkError("The server's reply could not be read.", cause);
        });
      } catch (error) {
        // The user should hear of these two at once, and asking again would only prolong a throttle.
        const isPassing =
          error instanceof BuildloopError && error.retryable && !hasCode(error, 'busy', 'too_many_requests');
        if (!isRepeatable || !isPassing || attempt === MAX_ATTEMPTS) throw error;
        await backOff(attempt);
      }
    }
  }

  json<Result>(call: Call, isRepeatable?: boolean): Promise<Result> {
    return this.request(call, (response) => response.json() as Promise<Result>, isRepeatable);
  }

  bytes(call: Call): Promise<Uint8Array> {
    return this.request(call, async (response) => new Uint8Array(await response.arrayBuffer()));
  }
}

async function refusalIn(response: Response): Promise<BuildloopError> {
  const { status } = response;
  const body = (await response.json().catch(() => undefined)) as { error?: WireError } | undefined;
  if (typeof body?.error?.code === 'string') return fromWire(body.error);
  // It is from something in front of the handler.
  const message = `The server answered with status ${status}.`;
  if (status >= 500 || status === 408 || status === 429) return networkError(message);
  if (status === 401 || status === 403) return new BuildloopError('forbidden', message);
  return new BuildloopError(status === 413 ? 'too_large' : 'invalid_input', `${message} Check the client's url.`);
}

/** An id as one segment of a path. */
export function segment(projectId: string): string {
  if (typeof projectId === 'string' && !/^\.{0,2}$|\p{Cs}/u.test(projectId)) return encodeURIComponent(projectId);
  throw new BuildloopError('invalid_input', 'projectId must be a string other than "", "." and "..".');
}

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += BYTES_PER_CALL)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BYTES_PER_CALL));
  return btoa(binary);
}

/** Waits before another attempt, or until `signal` aborts. The jitter keeps a dead server's clients from returning together. */
export function backOff(failures: number, signal?: AbortSignal): Promise<void> {
  if (failures === 0 || signal?.aborted) return Promise.resolve();
  const ms = Math.min(BACKOFF_MS.first * 2 ** (failures - 1), BACKOFF_MS.most) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal?.addEventListener('abort', done);
  });
}
