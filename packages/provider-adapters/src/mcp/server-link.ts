import type { ToolContext } from '@buildloop/core';
import {
  type CallToolResult,
  type Tool as McpTool,
  type Progress,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
} from '@modelcontextprotocol/client';
import { type ErrorListener, guarded } from '../error-listener.js';
import { type Connection, connect } from './connect.js';
import { isCutCall } from './cut-calls.js';
import type { McpOptions, McpServer } from './options.js';

/** Long enough for `npx` to download a server first. */
const DEFAULT_START_TIMEOUT_MS = 60_000;
/** The same as a `bash` call's. */
const DEFAULT_TIMEOUT_MS = 120_000;

const UNKNOWN_EFFECT = 'The call may or may not have taken effect.';

/**
 * Keeps a connection to one server, and makes another for the next call when it is lost. What it throws for a call is
 * for the model and the user, so it names no address and quotes no log.
 */
export class ServerLink {
  private readonly server: McpServer;
  private readonly startTimeoutMs: number;
  private readonly timeoutMs: number;
  private readonly onError: ErrorListener;
  /** The connections that are not closed yet, each with the number of its calls in progress. */
  private readonly open = new Map<Connection, number>();
  private current?: Connection;
  private isClosed = false;

  constructor(server: McpServer, options: McpOptions) {
    this.server = server;
    this.startTimeoutMs = options.startTimeoutMs ?? DEFAULT_START_TIMEOUT_MS;
    this.timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    this.onError = guarded(options.onError);
  }

  /** Every page of the server's tools. */
  async list(): Promise<McpTool[]> {
    const { client, ready, explain } = this.connection();
    await ready;
    if (!client.getServerCapabilities()?.tools) return [];
    const { tools } = await client.listTools(undefined, { timeout: this.startTimeoutMs }).catch((cause: unknown) => {
      throw explain('did not list its tools', cause);
    });
    return tools;
  }

  async call(tool: McpTool, input: unknown, context: ToolContext, isRepeat = false): Promise<CallToolResult> {
    if (this.isClosed) throw new Error('Not run: the host has closed the server of this tool. Do without it.');
    const connection = this.connection();
    await connection.ready.catch((error: unknown) => {
      this.retire(connection);
      this.onError(error);
      throw new Error('Not run: the server of this tool is temporarily unavailable.');
    });

    this.open.set(connection, (this.open.get(connection) ?? 0) + 1);
    try {
      return await this.request(connection, tool, input, context);
    } catch (error) {
      context.signal.throwIfAborted();
      // A server that has forgotten the session answers 404, or often 400, and runs nothing.
      const isForgotten = error instanceof SdkHttpError && [400, 404].includes(error.status);
      if (!isForgotten || isRepeat) throw this.failure(connection, error);
      this.retire(connection);
      return await this.call(tool, input, context, true);
    } finally {
      this.open.set(connection, (this.open.get(connection) ?? 1) - 1);
      if (connection !== this.current) this.retire(connection);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.current = undefined;
    await Promise.all([...this.open.keys()].map((connection) => connection.close()));
  }

  private connection(): Connection {
    if (this.current) return this.current;
    const connection = connect(this.server, this.startTimeoutMs);
    connection.client.onclose = () => this.retire(connection);
    this.open.set(connection, 0);
    this.current = connection;
    return connection;
  }

  /** It gets no more calls, and is closed after its last. */
  private retire(connection: Connection): void {
    if (this.current === connection) this.current = undefined;
    if (this.open.get(connection) !== 0) return;
    connection
      .close()
      .catch(this.onError)
      .finally(() => this.open.delete(connection));
  }

  private request(
    { client }: Connection,
    tool: McpTool,
    input: unknown,
    context: ToolContext,
  ): Promise<CallToolResult> {
    return client.callTool(
      { name: tool.name, arguments: input as Record<string, unknown> },
      {
        toolDefinition: tool,
        signal: context.signal,
        timeout: this.timeoutMs,
        resetTimeoutOnProgress: true,
        onprogress: (progress) => context.progress(progressLine(progress)),
      },
    );
  }

  private failure(connection: Connection, error: unknown): Error {
    // The server's own answer to this call, such as that an argument is wrong.
    if (error instanceof ProtocolError && !isCutCall(error)) return error;
    if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout) {
      return new Error(`The tool gave no answer for ${this.timeoutMs} ms, and was cancelled. ${UNKNOWN_EFFECT}`);
    }
    if (!this.isClosed) this.onError(connection.explain('failed during a call', error));
    return new Error(`The server of this tool failed, or the connection to it was lost. ${UNKNOWN_EFFECT}`);
  }
}

function progressLine({ progress, total, message }: Progress): string {
  return `${total === undefined ? progress : `${progress}/${total}`}${message ? ` ${message}` : ''}\n`;
}
