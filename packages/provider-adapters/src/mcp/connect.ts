import { BuildloopError } from '@buildloop/core';
import {
  Client,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { messageOf } from '../check-input.js';
import { failCutCalls } from './cut-calls.js';
import type { McpHttpServer, McpServer, McpStdioServer } from './options.js';

const CLIENT = { name: 'buildloop', version: '0.1.0' };
const STDERR_CHARS = 2_000;
/** A shorter value of `env` is a setting, such as `1` or `debug`, and masking it would garble the log. */
const MIN_SECRET_CHARS = 8;
/** A server that does not answer the end of its session will expire it by itself. */
const GOODBYE_MS = 2_000;

/** One process of a server, or one session with it. */
export interface Connection {
  client: Client;
  /** Rejects if the server does not start. It is closed by then. */
  ready: Promise<void>;
  /** An error for the host, with all that is known of why the server failed. */
  explain(what: string, cause: unknown): BuildloopError;
  close(): Promise<void>;
}

type Link = Omit<Connection, 'ready'> & { transport: Parameters<Client['connect']>[0] };

export function connect(server: McpServer, timeout: number): Connection {
  const { client, transport, explain, close: closeLink } = 'url' in server ? overHttp(server) : overStdio(server);
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => (closed ??= closeLink());
  const ready = client.connect(transport, { timeout }).catch(async (cause: unknown) => {
    await close();
    const isLate = cause instanceof SdkError && cause.code === SdkErrorCode.RequestTimeout;
    throw explain(isLate ? `did not answer within ${timeout} ms (startTimeoutMs)` : 'is not available', cause);
  });
  return { client, ready, explain, close };
}

function overStdio({ command, args = [], env = {}, cwd }: McpStdioServer): Link {
  const set = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const transport = new StdioClientTransport({
    command,
    args: [...args],
    env: Object.fromEntries(set),
    cwd,
    stderr: 'pipe',
  });
  // Always read, since a server whose pipe is full stops.
  let stderr = '';
  transport.stderr?.on('data', (chunk) => {
    stderr = (stderr + chunk).slice(-STDERR_CHARS);
  });
  // The client closes the transport itself after a failed start, and only the first call waits for the process.
  const endProcess = transport.close.bind(transport);
  let ended: Promise<void> | undefined;
  transport.close = () => (ended ??= endProcess());

  return {
    client: new Client(CLIENT),
    transport,
    close: () => transport.close(),
    explain(what, cause) {
      const printed = stderr.trim() && `\nIt printed:\n${stderr.trim()}`;
      const secrets = set.map(([, value]) => value).filter((value) => value.length >= MIN_SECRET_CHARS);
      const masked = secrets.reduce((text, secret) => text.replaceAll(secret, '[env]'), printed);
      // Node reports a missing folder as a missing program.
      const message = `The MCP server "${command}"${cwd ? ` in ${cwd}` : ''} ${what}: ${messageOf(cause)}${masked}`;
      return new BuildloopError('invalid_input', message, { cause });
    },
  };
}

function overHttp({ url, headers, fetch }: McpHttpServer): Link {
  const address = new URL(url);
  const transport = new StreamableHTTPClientTransport(address, { requestInit: { headers }, fetch });
  failCutCalls(transport);
  const client = new Client(CLIENT, { versionNegotiation: { mode: 'auto' } });
  return {
    client,
    transport,
    async close() {
      const timer = setTimeout(() => transport.close(), GOODBYE_MS);
      await transport.terminateSession().catch(() => {});
      clearTimeout(timer);
      await transport.close();
    },
    explain(what, cause) {
      const status = cause instanceof SdkHttpError ? cause.status : undefined;
      const reason = status ? `HTTP ${status}` : messageOf(cause);
      // Only the origin, because many hosts put a key in the path or the query.
      const message = `The MCP server at ${address.origin} ${what}: ${reason}`;
      return new BuildloopError('network_error', message, { cause, retryable: !status || status >= 500 });
    },
  };
}
