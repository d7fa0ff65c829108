// What a client sends to the handler, the preview proxy and the chat handler.
import { once } from 'node:events';
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { text as textOf } from 'node:stream/consumers';
import WebSocket from '../../node_modules/ws/wrapper.mjs';
import { createChatHandler } from '../../packages/provider-adapters/dist/chat.js';
import { createHandler, createPreviewProxy } from '../../packages/server/dist/index.js';
import { DONE, firstEvent, listen, onClose, open, pathOf, projectId, refuse, text, times } from './fixtures.mjs';

const authorize = () => ({ id: 'bench' });
const JSON_TYPE = { 'content-type': 'application/json' };

async function served(options) {
  const builder = open(options);
  const { previewKey } = await builder.projects.create({ projectId });
  const previews = createPreviewProxy(builder, { url: 'http://*.localhost' });
  const handler = createHandler(builder, { authorize, previews });
  const port = await listen(handler.listener, handler.upgrade);
  onClose(handler.close);
  return { builder, port, previewHost: `${previewKey}.localhost` };
}

/** A body of `size` bytes, in pieces, so that the client's memory stays out of the figure. */
function* filled(size, start, filler = ' ', end = '') {
  const piece = Buffer.from(filler.repeat(65_536));
  const room = size - start.length - end.length;
  yield Buffer.from(start);
  for (let left = room - (room % filler.length); left > 0; left -= piece.length) yield piece.subarray(0, left);
  yield Buffer.from(end.padStart(end.length + (room % filler.length)));
}

function judge(status, body) {
  if (status < 400) return;
  const { code = `HTTP ${status}`, message = body } = body.startsWith('{') ? JSON.parse(body).error : {};
  refuse(code, message);
}

/** The body goes with no stated length, so the server has to count it. */
async function ask(port, route, body = [], headers = {}) {
  const [method, path] = route.split(' ');
  const sent = request({ host: '127.0.0.1', port, method, path, headers: { ...JSON_TYPE, ...headers } });
  Readable.from(body).pipe(sent);
  const [response] = await once(sent, 'response');
  sent.on('error', () => {});
  judge(response.statusCode, await textOf(response));
}

const asking = (route, bodyOf, headersOf) => async (size) => {
  const { port } = await served();
  return () => ask(port, route, bodyOf(size), headersOf?.(size));
};
const posting = (path, fieldsOf) =>
  asking(`POST /vibe/${path}`, (size) => JSON.stringify({ projectId, ...fieldsOf(size) }));
const prompt = JSON.stringify({ projectId, prompt: 'Go' });
const promptWith = (field) => `${prompt.slice(0, -1)},"${field}":`;
const upload = `PUT /vibe/projects/${projectId}/file?path=a.bin`;
/** The prompt's own object, its two fields and the array make four. The second `prompt` replaces the array. */
const values = (count) => [`{"prompt":[${'0,'.repeat(count - 5)}0],`, prompt.slice(1)];
const FAR_PAST = { past: 50_000_000, edge: false };

const atPath = async (length) => {
  const { port } = await served();
  return () => ask(port, `PUT /vibe/projects/${projectId}/file?path=${pathOf(length)}`, 'A');
};

async function answering(size) {
  const { builder, port } = await served({
    steps: [{ calls: [{ name: 'ask_user', input: { question: 'Which?' } }] }, DONE],
  });
  const { questionId } = await firstEvent(builder, 'question');
  return () => ask(port, 'POST /vibe/answer', JSON.stringify({ projectId, questionId, answer: text(size) }));
}

/** Gives a function that sends one command, padded to `size`, and waits for its reply. */
async function socketTo({ port }) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/vibe/ws`);
  await once(socket, 'open');
  onClose(() => socket.terminate());
  let count = 0;
  return (command, input, size = 0) =>
    new Promise((resolve, reject) => {
      const id = ++count;
      const receive = (data) => {
        const { error, id: answered } = JSON.parse(data);
        if (answered !== id) return;
        socket.off('message', receive).off('close', closed);
        error ? reject(error) : resolve();
      };
      const closed = (code, reason) => reject({ code: `close ${code}`, message: String(reason) });
      socket.on('message', receive).on('close', closed);
      socket.send(JSON.stringify({ id, command, input: { projectId, ...input } }).padEnd(size));
    });
}

async function longMessage(size) {
  const command = await socketTo(await served());
  return () => command('abort', {}, size);
}

async function longResult(size) {
  const host = await served();
  await host.builder.files.write(projectId, 'a.bin', Buffer.alloc(size));
  const command = await socketTo(host);
  return () => command('files.read', { path: 'a.bin' });
}

async function manyStreams(count) {
  const command = await socketTo(await served());
  for (let opened = 1; opened < count; opened++) await command('events');
  return () => command('events');
}

const report = (messages) => JSON.stringify({ messages });
const reporting =
  (bodyOf, earlierOf = () => 0) =>
  async (size) => {
    const { port, previewHost: host } = await served();
    const post = () => ask(port, 'POST /__buildloop/errors', bodyOf(size), { host, origin: `http://${host}` });
    for (let earlier = earlierOf(size); earlier > 0; earlier--) await post();
    return post;
  };

const chatting = (bodyOf) => (size) => {
  const chat = createChatHandler(open(), { authorize });
  const init = { method: 'POST', headers: JSON_TYPE, body: ReadableStream.from(bodyOf(size)), duplex: 'half' };
  return async () => {
    const response = await chat.fetch(new Request('http://localhost/api/chat', init));
    judge(response.status, await response.text());
  };
};
const chatMessage = JSON.stringify({ id: projectId, message: { role: 'user', parts: [{ type: 'text', text: 'Go' }] } });

export const server = [
  ['body', 2_000_000, 'too_large', asking(`POST /vibe/abort/${projectId}`, (size) => filled(size, '{}'))],
  ['upload', 50_000_000, 'too_large', asking(upload, (size) => filled(size, ''))],
  [
    'upload of a stated length',
    50_000_000,
    'too_large',
    asking(
      upload,
      (size) => filled(size, ''),
      (size) => ({ 'content-length': size }),
    ),
  ],
  ["a prompt's body", 50_000_000, 'too_large', asking('POST /vibe/send', (size) => filled(size, prompt))],
  ['JSON values', 200_000, 'too_large', asking('POST /vibe/send', values)],
  [
    'JSON values, 50 MB of objects',
    200_000,
    'too_large',
    asking('POST /vibe/send', (size) => filled(size, `${promptWith('images')}[`, '{},', '{}]}')),
    FAR_PAST,
  ],
  [
    'JSON values, 50 MB of nesting',
    200_000,
    'too_large',
    asking('POST /vibe/send', (size) => filled(size, promptWith('images'), '[')),
    FAR_PAST,
  ],
  [
    'images, 199,000 wrong ones',
    8,
    'invalid_input',
    posting('send', (count) => ({ prompt: 'Go', images: Array(count).fill(0) })),
    { past: 199_000, edge: false },
  ],
  [
    'project files',
    50_000,
    'too_large',
    asking('POST /vibe/projects/new', (count) =>
      JSON.stringify({
        files: Object.fromEntries(times(count, (index) => [index || 'package.json', { base64: 'AAAA' }])),
      }),
    ),
  ],
  ['prompt', 200_000, 'invalid_input', posting('send', (size) => ({ prompt: text(size) }))],
  ['answer', 100_000, 'invalid_input', answering],
  ['path', 1_024, 'invalid_input', atPath],
  ['path, five times over', 1_024, 'invalid_input', atPath, { past: 5_120, edge: false }],
  // The close code means "message too big", and `ws` gives it no reason.
  ['WebSocket message', 2_000_000, 'close 1009', longMessage, { says: /^$/ }],
  ['WebSocket result', 2_000_000, 'too_large', longResult],
  ['WebSocket commands', 100, 'busy', manyStreams],
  ['report bytes', 65_536, 'HTTP 413', reporting((size) => filled(size, report(['Oh'])))],
  ['report messages', 10, 'HTTP 400', reporting((count) => report(times(count, String)))],
  ['report message', 2_000, 'HTTP 400', reporting((size) => report([text(size)]))],
  [
    'reports in a minute',
    30,
    'HTTP 429',
    reporting(
      () => report(['Oh']),
      (count) => count - 1,
    ),
  ],
  [
    'chat values',
    1_000_000,
    'HTTP 413',
    chatting((size) => {
      const left = size - chatMessage.match(/[,[{]/g).length - 2;
      return [Buffer.from(`${chatMessage.slice(0, -1)},"more":[${'{},'.repeat(left >> 1)}${'0,'.repeat(left % 2)}0]}`)];
    }),
  ],
  ['chat body', 50_000_000, 'HTTP 413', chatting((size) => filled(size, chatMessage))],
];
