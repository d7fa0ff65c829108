import { randomUUID } from 'node:crypto';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createServer } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { expect, it, onTestFinished, vi } from 'vitest';
import { serveOnLoopback } from '../../test/loopback.js';
import { callTool } from '../../test/tool-calls.js';
import { type McpOptions, mcpTools } from './index.js';

const headers = { authorization: 'Bearer good' };

/** The reference server, behind a token. Its own HTTP entry point would listen on every interface. */
async function referenceServer() {
  const sessions = new Map<string, StreamableHTTPServerTransport>();
  const { origin, server } = await serveOnLoopback(async (request, response) => {
    if (request.headers.authorization !== headers.authorization) return void response.writeHead(401).end();
    const id = request.headers['mcp-session-id'] as string | undefined;
    if (id) return sessions.get(id)?.handleRequest(request, response) ?? void response.writeHead(404).end();
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (made) => void sessions.set(made, transport),
      onsessionclosed: (closed) => void sessions.delete(closed),
    });
    await createServer().server.connect(transport);
    await transport.handleRequest(request, response);
  });
  const url = `${origin}/key-in-path/mcp`;
  async function open(options?: McpOptions) {
    const tools = await mcpTools({ url, headers }, options);
    onTestFinished(() => tools.close());
    return tools;
  }
  return { url, server, sessions, open };
}

it('calls tools with the headers, streams progress, and ends its session on close', async () => {
  const { open, sessions } = await referenceServer();
  const tools = await open();
  expect((await callTool(tools, 'echo', { message: 'hi' })).output).toBe('Echo: hi');
  const slow = await callTool(tools, 'trigger-long-running-operation', { duration: 0.4, steps: 2 });
  expect(slow).toMatchObject({ progress: expect.stringMatching(/^1\/2\n/), isError: false });
  expect(sessions.size).toBe(1);
  await tools.close();
  expect(sessions.size).toBe(0);
});

it('makes one new session when the server has forgotten the old', async () => {
  const { open, sessions } = await referenceServer();
  const tools = await open();
  sessions.clear();
  const results = await Promise.all(['a', 'b'].map((message) => callTool(tools, 'echo', { message })));
  expect([results.map(({ output }) => output), sessions.size]).toEqual([['Echo: a', 'Echo: b'], 1]);
});

it('fails a call whose connection is cut, without waiting for the timeout', async () => {
  const { open, server } = await referenceServer();
  const onError = vi.fn();
  const tools = await open({ onError, timeoutMs: 2 ** 30 });
  const options = { onProgress: () => server.closeAllConnections() };
  const { output } = await callTool(tools, 'trigger-long-running-operation', { duration: 2, steps: 10 }, options);
  expect(output).toMatch(/was lost.*may or may not/);
  expect(onError).toHaveBeenCalledOnce();
  expect((await callTool(tools, 'echo', { message: 'back' })).output).toBe('Echo: back');
});

it('keeps the address of a server that is down from the model', async () => {
  const { open, server } = await referenceServer();
  const tools = await open();
  server.close().closeAllConnections();
  const { output, isError } = await callTool(tools, 'echo', { message: 'hi' });
  expect([isError, output.includes('127.0.0.1')]).toEqual([true, false]);
});

it('says why it cannot connect, without the path', async () => {
  const { url, server } = await referenceServer();
  const refused = await mcpTools({ url }).catch((error) => error);
  expect(refused).toMatchObject({ code: 'network_error', retryable: false, message: expect.stringContaining('401') });
  server.close().closeAllConnections();
  const down = await mcpTools({ url, headers }).catch((error) => error);
  expect(down).toMatchObject({ code: 'network_error', retryable: true });
  expect(refused.message + down.message).not.toContain('key-in-path');
});

it('refuses credentials that fetch would refuse, and does not quote them', async () => {
  const { url } = await referenceServer();
  const servers = [
    { url: url.replace('//', '//team:hush@') },
    { url, headers: { authorization: 'Bearer hush\nhush' } },
  ];
  for (const server of servers) {
    const error = await mcpTools(server).catch((thrown) => thrown);
    expect([error.code, error.message.includes('hush')]).toEqual(['invalid_input', false]);
  }
});

it('gives up on a server that never answers', async () => {
  const { origin } = await serveOnLoopback(() => {});
  await expect(mcpTools({ url: origin }, { startTimeoutMs: 100 })).rejects.toThrow(/did not answer within 100 ms/);
});

it("uses the caller's fetch", async () => {
  const { url } = await referenceServer();
  const withToken = (address, init) =>
    fetch(address, { ...init, headers: { ...Object.fromEntries(new Headers(init.headers)), ...headers } });
  const tools = await mcpTools({ url, fetch: withToken }, { only: ['echo'] });
  onTestFinished(() => tools.close());
  expect((await callTool(tools, 'echo', { message: 'hi' })).output).toBe('Echo: hi');
});
