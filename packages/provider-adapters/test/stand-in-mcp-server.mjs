// A stand-in MCP server over stdio, for what the reference server never does: paging, odd names, hanging and dying.
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';

if (process.env.FAIL_IF_EXISTS && existsSync(process.env.FAIL_IF_EXISTS)) process.exit(1);

const PAGE = 3;
const text = (value) => ({ content: [{ type: 'text', text: String(value) }] });
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const notes = [];
let cancellations = 0;

const tools = {
  'files.read': () => text('dotted'),
  'files/read': () => text('slashed'),
  files_read: () => text('plain'),
  '3d view': () => text('digit'),
  [`${'long'.repeat(20)}_a`]: () => text('long a'),
  [`${'long'.repeat(20)}_b`]: () => text('long b'),
  pid: () => text(process.pid),
  reply: ({ result }) => result,
  refuse: () => Promise.reject(new Error('No such row')),
  die: () => process.exit(3),
  hang: (_input, progressToken) => {
    send({ method: 'notifications/progress', params: { progressToken, progress: 0, message: 'hanging' } });
    return new Promise(() => {});
  },
  cancellations: () => text(cancellations),
  note: async ({ word, delayMs = 0 }) => {
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    notes.push(word);
    return text(notes.join(' '));
  },
  shout: () => new Promise((resolve) => process.stderr.write('x'.repeat(1_000_000), () => resolve(text('received')))),
};
const listed = Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } }));

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'stand-in', version: '1' },
  }),
  'tools/list': ({ cursor = '0' }) => {
    const end = Number(cursor) + PAGE;
    return { tools: listed.slice(Number(cursor), end), ...(end < listed.length && { nextCursor: String(end) }) };
  },
  'tools/call': ({ name, arguments: input, _meta }) => tools[name](input, _meta?.progressToken),
};

createInterface(process.stdin).on('line', async (line) => {
  const { id, method, params = {} } = JSON.parse(line);
  if (method === 'notifications/cancelled') cancellations++;
  if (id === undefined) return;
  try {
    send({ id, result: await methods[method](params) });
  } catch (error) {
    send({ id, error: { code: -32602, message: error.message } });
  }
});
