import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { AgentLoop, ToolRegistry } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { next, scriptedBuilder } from '../../test/builders.js';
import { callTool, namesOf, PNG } from '../../test/tool-calls.js';
import { type McpOptions, type McpStdioServer, type McpTools, mcpTools } from './index.js';

const node = (...args: string[]): McpStdioServer => ({ command: process.execPath, args });
const everything = node(
  createRequire(import.meta.url).resolve('@modelcontextprotocol/server-everything/dist/index.js'),
);
const standIn = node(fileURLToPath(new URL('../../test/stand-in-mcp-server.mjs', import.meta.url)));

async function open(server: McpStdioServer, options?: McpOptions): Promise<McpTools> {
  const tools = await mcpTools(server, options);
  onTestFinished(() => tools.close());
  return tools;
}

function scratchFile(): string {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'file');
}

function isAlive(pid: string): boolean {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

describe('the reference server', () => {
  let tools: McpTools;
  beforeAll(async () => {
    vi.stubEnv('HOST_ONLY_SECRET', 'hush');
    tools = await mcpTools({ ...everything, env: { GIVEN: 'yes', UNSET: undefined } });
    vi.unstubAllEnvs();
  });
  afterAll(() => tools.close());

  it('serves a run', async () => {
    const steps = [{ calls: [{ name: 'get-sum', input: { a: 2, b: 40 } }] }, { text: 'It is 42.' }];
    const { builder, model } = scriptedBuilder(steps, { tools });
    expect((await (await builder.send({ projectId: 'p', prompt: 'Add' })).result).status).toBe('completed');
    expect(model.requests[0].tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['bash', 'echo']));
    expect(JSON.stringify(model.requests[1].messages.at(-1))).toContain('The sum of 2 and 40 is 42.');
  });

  it('serves a loop that stands alone', async () => {
    const model = scriptedModel([{ calls: [{ name: 'echo', input: { message: 'hi' } }] }, { text: 'Done.' }]);
    await new AgentLoop({ models: { default: model }, tools: new ToolRegistry(tools) }).run({ prompt: 'Echo' }).result;
    expect(model.requests[1].messages.at(-1).content).toMatchObject([{ output: 'Echo: hi' }]);
  });

  it('waits for an approval where the host wants one', async () => {
    const steps = [{ calls: [{ name: 'echo', input: { message: 'hi' } }] }, { text: 'Done.' }];
    const { builder } = scriptedBuilder(steps, { tools: await open(everything, { needsApproval: ['echo'] }) });
    const [asked, result] = [next(builder, 'approval_requested'), next(builder, 'tool_result')];
    await builder.send({ projectId: 'p', prompt: 'Echo' });
    await builder.decide({ projectId: 'p', approvalId: (await asked).approvalId, decision: 'allow' });
    expect((await result).output).toBe('Echo: hi');
  });

  it.each(['close', 'bad options'])('leaves no process after %s', async (ending) => {
    const PID_FILE = scratchFile();
    const notePid =
      'data:text/javascript,import fs from "node:fs"; fs.writeFileSync(process.env.PID_FILE, String(process.pid))';
    const server = { ...node('--import', notePid, ...everything.args), env: { PID_FILE } };
    const isRunning = () => isAlive(readFileSync(PID_FILE, 'utf8'));
    if (ending === 'close') {
      const own = await open(server);
      // Its timer keeps the server alive after its input has closed.
      await callTool(own, 'toggle-simulated-logging');
      expect(isRunning()).toBe(true);
      await own.close();
    } else {
      await expect(mcpTools(server, { only: ['missing'] })).rejects.toThrow(/no tool named "missing"/);
    }
    expect(isRunning()).toBe(false);
  });

  it("gets only what it is given of the host's environment", async () => {
    const env = JSON.parse((await callTool(tools, 'get-env')).output);
    const usual = ['HOME', 'LOGNAME', 'PATH', 'SHELL', 'TERM', 'USER'];
    expect(Object.keys(env).filter((name) => !usual.includes(name))).toEqual(['GIVEN']);
  });

  it('has wrong input refused by name, and encoded numbers fixed', async () => {
    expect((await callTool(tools, 'get-sum', { a: 'two', b: 1 })).output).toMatch(/^Invalid input.*\na: .*number/);
    expect((await callTool(tools, 'get-sum', { a: '2', b: 1 })).output).toContain('is 3');
  });

  it('gives images, structured content, resources and links', async () => {
    expect((await callTool(tools, 'get-tiny-image')).images).toMatchObject([{ mediaType: 'image/png' }]);
    const weather = await callTool(tools, 'get-structured-content', { location: 'Chicago' });
    expect(JSON.parse(weather.output)).toHaveProperty('temperature');
    for (const resourceType of ['Text', 'Blob']) {
      const { output } = await callTool(tools, 'get-resource-reference', { resourceType, resourceId: 2 });
      expect(output).toMatch(/\[demo:\/\/.*\]\nResource 2: /);
    }
    expect((await callTool(tools, 'get-resource-links', { count: 2 })).output.match(/\[Link: demo:/g)).toHaveLength(2);
  });

  it('streams progress', async () => {
    const result = await callTool(tools, 'trigger-long-running-operation', { duration: 0.6, steps: 3 });
    expect(result).toMatchObject({ progress: expect.stringMatching(/^1\/3\n/), isError: false });
  });

  it('has its read-only hints believed only on request', async () => {
    const readable = (some: McpTools) => namesOf(some.filter(({ spec }) => spec.readOnly));
    expect(readable(tools)).toEqual([]);
    expect((await callTool(tools, 'echo', { message: 'a' }, { readOnly: true })).isError).toBe(true);
    const trusted = await open(everything, { only: ['echo', 'toggle-simulated-logging'], trustReadOnlyHints: true });
    expect([trusted.length, readable(trusted)]).toEqual([2, ['echo']]);
  });

  it('has its task-only tool left out', async () => {
    expect(namesOf(tools)).not.toContain('simulate-research-query');
    await expect(mcpTools(everything, { only: ['simulate-research-query'] })).rejects.toThrow(/MCP task/);
  });
});

describe('a stand-in server', () => {
  it('has all its pages read, and each odd name made valid and kept apart', async () => {
    const tools = await open(standIn);
    const names = namesOf(tools);
    expect(new Set(names).size).toBe(14);
    for (const name of names) expect(name).toMatch(/^[a-z_][\w-]{0,63}$/i);
    const odd = names.filter((name) => /files|long|3d/.test(name));
    const outputs = await Promise.all(odd.map(async (name) => (await callTool(tools, name)).output));
    expect(outputs).toEqual(['digit', 'dotted', 'slashed', 'plain', 'long a', 'long b']);
    expect(odd).toEqual(expect.arrayContaining(['files_read', '_3d_view']));
  });

  it('can be registered twice under prefixes', async () => {
    const [a, b] = await Promise.all(['a_', 'b_'].map((prefix) => open(standIn, { prefix, only: ['files.read'] })));
    expect(new ToolRegistry([...a, ...b]).specs().map(({ name }) => name)).toEqual(['a_files_read', 'b_files_read']);
  });

  it('has each kind of result put into words', async () => {
    const tools = await open(standIn);
    const reply = (result: object) => callTool(tools, 'reply', { result });
    const text = (words: string) => ({ type: 'text', text: words });
    expect(await reply({ content: [text('No seats')], isError: true })).toMatchObject({
      output: 'No seats',
      isError: true,
    });
    expect((await reply({ content: [text('Found')], structuredContent: { n: 1 } })).output).toBe('Found\n{"n":1}');
    expect((await reply({ content: [text('Found')], structuredContent: { result: 'Found' } })).output).toBe('Found');
    expect((await reply({ content: [] })).output).toBe('Done. The tool gave no output.');
    const audio = { type: 'audio', mimeType: 'audio/wav', data: btoa('RIFF') };
    const picture = { type: 'resource', resource: { uri: 'a://b', mimeType: 'image/png', blob: PNG } };
    expect(await reply({ content: [audio, picture] })).toMatchObject({
      output: '[Not shown: audio/wav, 4 bytes]\n[Image 1]',
      images: [{ data: PNG }],
    });
    expect(await callTool(tools, 'refuse')).toMatchObject({
      output: expect.stringContaining('No such row'),
      isError: true,
    });
    expect((await callTool(tools, 'shout')).output).toBe('received');
  });

  it("gets a step's calls in the model's order", async () => {
    const calls = [{ word: 'open', delayMs: 50 }, { word: 'click' }].map(
      (input) => ({ type: 'tool_call', callId: input.word, name: 'note', input }) as const,
    );
    expect((await new ToolRegistry(await open(standIn)).execute(calls))[1].output).toBe('open click');
  });

  it('is told to cancel on abort', async () => {
    const tools = await open(standIn);
    const controller = new AbortController();
    const result = await callTool(
      tools,
      'hang',
      {},
      { signal: controller.signal, onProgress: () => controller.abort() },
    );
    expect(result).toMatchObject({ isError: true, progress: '0 hanging\n' });
    expect((await callTool(tools, 'cancellations')).output).toBe('1');
  });

  it('has a silent call cancelled', async () => {
    const { output } = await callTool(await open(standIn, { timeoutMs: 50 }), 'hang');
    expect(output).toMatch(/no answer for 50 ms.*may or may not/);
  });

  it('is started again after it dies, and the host is told why when it cannot be', async () => {
    const flag = scratchFile();
    const onError = vi.fn(() => {
      throw new Error('The log is full');
    });
    const tools = await open({ ...standIn, env: { FAIL_IF_EXISTS: flag } }, { onError });
    const first = (await callTool(tools, 'pid')).output;

    writeFileSync(flag, '');
    expect((await callTool(tools, 'die')).output).toMatch(/was lost.*may or may not/);
    expect((await callTool(tools, 'pid')).output).toBe('Not run: the server of this tool is temporarily unavailable.');
    expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([
      expect.stringContaining('failed during a call'),
      expect.stringContaining('is not available'),
    ]);

    rmSync(flag);
    const [second, third] = await Promise.all([callTool(tools, 'pid'), callTool(tools, 'pid')]);
    expect([isAlive(first), isAlive(second.output), third.output]).toEqual([false, true, second.output]);
  });

  it('ends on close, with the call in progress, and stays closed', async () => {
    const tools = await open(standIn);
    const pid = (await callTool(tools, 'pid')).output;
    expect((await callTool(tools, 'hang', {}, { onProgress: () => void tools.close() })).isError).toBe(true);
    await tools.close();
    expect(isAlive(pid)).toBe(false);
    expect((await callTool(tools, 'pid')).output).toMatch(/^Not run: the host has closed/);
  });
});

describe('a server that never starts', () => {
  it('is named when its program is missing', async () => {
    await expect(mcpTools({ command: '/no/such/program' })).rejects.toMatchObject({
      name: 'BuildloopError',
      message: expect.stringMatching(/"\/no\/such\/program" is not available.*ENOENT/),
    });
  });

  it('has its folder named, which may be what is missing', async () => {
    await expect(mcpTools({ ...standIn, cwd: '/no/such/folder' })).rejects.toThrow(/in \/no\/such\/folder .*ENOENT/);
  });

  it('is quoted, without the values of its environment', async () => {
    const server = node('-e', 'console.error("Bad token", process.env.TOKEN); process.exit(1)');
    await expect(mcpTools({ ...server, env: { TOKEN: 'long-secret' } })).rejects.toThrow(
      /printed:\nBad token \[env\]$/,
    );
  });

  it('is ended when it stays silent', async () => {
    const silent = node('-e', 'console.error(process.pid); setInterval(() => {}, 1000)');
    const { message } = await mcpTools(silent, { startTimeoutMs: 500 }).catch((error) => error);
    expect(message).toMatch(/did not answer within 500 ms[\s\S]*\n\d+$/);
    expect(isAlive(message.split('\n').at(-1))).toBe(false);
  });

  it.each([
    [{}, {}, /either `command` or `url`/],
    [{ url: 'file:///etc' }, {}, /url: must be an http/],
    [{ command: 'x', args: 'y' }, {}, /args/],
    [{ command: 'x', prefix: 'y' }, {}, /prefix/],
    [{ command: 'x' }, { timeoutMs: 0 }, /timeoutMs/],
    [standIn, { only: ['pdi'] }, /no tool named "pdi".*pid/],
  ])('is refused for bad options (%#)', async (server, options, message) => {
    const refusal = { code: 'invalid_input', message: expect.stringMatching(message) };
    await expect(mcpTools(server, options)).rejects.toMatchObject(refusal);
  });
});
