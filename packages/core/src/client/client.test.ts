import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { until } from '../../test/runs.js';
import { createClient } from './index.js';

const url = 'https://example.com/vibe';
const started = { type: 'run_started', seq: 1, runId: 'r', prompt: 'Go' };
const text = (delta: string) => ({ type: 'text', delta });
const offline = () => Promise.reject(new TypeError('fetch failed'));
const refusal = (status: number, code: string) => () => Response.json({ error: { code, message: 'No.' } }, { status });

/** An event stream that ends after its events, or stays open and silent. */
const stream = (events: object[], then: 'ends' | 'stays') => () => {
  const body = new ReadableStream({
    start(controller) {
      for (const event of events) controller.enqueue(Buffer.from(`data: ${JSON.stringify(event)}\r\n\r\n`));
      if (then === 'ends') controller.close();
    },
  });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
};

/** A client of a stand-in server, which gives the answers in order. */
function answered(answers: (() => Response | Promise<Response>)[], options = {}) {
  const requests: Request[] = [];
  const fetch = (request: Request) => answers[requests.push(request) - 1]();
  return { client: createClient({ url, fetch, ...options }), requests };
}

describe('a command', () => {
  it('repeats a prompt whose reply was lost, with the same key and a fresh token', async () => {
    let tokens = 0;
    const answers = [offline, () => new Response('Bad Gateway', { status: 502 }), () => Response.json({ runId: 'r' })];
    const { client, requests } = answered(answers, { token: async () => `t${++tokens}` });
    expect(await client.send({ projectId: 'a', prompt: 'Go' })).toEqual({ runId: 'r' });
    const keys = await Promise.all(requests.map(async (request) => (await request.json()).idempotencyKey));
    expect(keys).toEqual(Array(3).fill(expect.stringContaining(keys[0])));
    expect(requests.at(-1).headers.get('authorization')).toBe('Bearer t3');
  });

  it('is not repeated if that could do harm, or if it was refused', async () => {
    const { client, requests } = answered([offline, refusal(403, 'forbidden')]);
    await expect(client.abort('a')).rejects.toMatchObject({ code: 'network_error', retryable: true });
    await expect(client.projects.get('a')).rejects.toMatchObject({ code: 'forbidden', retryable: false });
    expect(requests).toHaveLength(2);
  });

  it.each([undefined, { a: 1 }, new ArrayBuffer(2)])('refuses %o as content, and sends nothing', async (content) => {
    const { client, requests } = answered([]);
    const refused = { code: 'invalid_input', message: expect.stringContaining('a.png') };
    await expect(client.files.write('a', 'a.png', content)).rejects.toMatchObject(refused);
    await expect(client.projects.create({ projectId: 'a', files: { 'a.png': content } })).rejects.toMatchObject(
      refused,
    );
    expect(requests).toEqual([]);
  });

  it.each([
    ['checkpoint', (client, slip) => client.files.read('a', 'a.txt', slip)],
    ['version', (client, slip) => client.projects.exportZip('a', slip)],
    ['until', (client, slip) => client.checkpoints.diff('a', { from: 'c', ...slip })],
    ['type', (client, slip) => client.projects.history('a', slip)],
    ['cursor', (client, slip) => client.projects.list(slip)],
    ['checkpoint', (client, slip) => client.projects.fork('a', { projectId: 'b', ...slip })],
    ['typ', (client, slip) => client.projects.create({ projectId: 'a', ...slip })],
  ])('refuses the option %s, and sends nothing', async (name, command) => {
    const { client, requests } = answered([]);
    await expect(command(client, { [name]: 'x' })).rejects.toThrow(`${name}: is not a valid option`);
    expect(requests).toEqual([]);
  });

  it.each(['c1', null, 7])('refuses %s in place of options, and sends nothing', async (options) => {
    const { client, requests } = answered([]);
    const refused = { code: 'invalid_input', message: expect.stringContaining('The options must be an object') };
    await expect(client.files.read('a', 'a.txt', options)).rejects.toMatchObject(refused);
    await expect(client.projects.history('a', options)).rejects.toMatchObject(refused);
    await expect(client.projects.fork('a', options)).rejects.toMatchObject(refused);
    expect(requests).toEqual([]);
  });

  it('refuses a token that no header can hold, without repeating it', async () => {
    const { client } = answered([], { token: 'swordfish\n…' });
    const refused = { code: 'invalid_input', message: expect.not.stringContaining('swordfish') };
    await expect(client.projects.list()).rejects.toMatchObject(refused);
    await expect(client.events('a').next()).rejects.toMatchObject(refused);
  });

  it('sends the bytes of a large file intact', async () => {
    const { client, requests } = answered([() => Response.json({})]);
    const bytes = Uint8Array.from({ length: 200_001 }, (_, index) => index % 251);
    await client.projects.create({ projectId: 'a', files: { 'a.png': bytes } });
    expect((await requests[0].json()).files['a.png'].base64).toBe(Buffer.from(bytes).toString('base64'));
  });

  it('names a wrong url or id', async () => {
    const { client } = answered([() => new Response('<h1>Not Found</h1>', { status: 404 })]);
    await expect(client.projects.list()).rejects.toThrow(/404.*url/);
    await expect(client.projects.delete('..')).rejects.toThrow(/projectId/);
    await expect(createClient({ url: '/vibe' }).projects.list()).rejects.toThrow(/url must be like/);
  });
});

describe('events', () => {
  it('leave out what comes again after a reconnection, in pieces of any size', async () => {
    const { client, requests } = answered([
      stream([started, text('Cr'), text('ème')], 'ends'),
      offline,
      stream([started, text('C')], 'ends'),
      stream([text('Crè'), text('me brû'), text('lée')], 'stays'),
    ]);
    const events = await until(client.events('a'), ({ delta }) => delta === 'lée');
    expect(events).toEqual([started, text('Cr'), text('ème'), text(' brû'), text('lée')]);
    expect(requests.map((request) => new URL(request.url).searchParams.get('after'))).toEqual(['0', '1', '1', '1']);
    expect(requests.at(-1).signal.aborted).toBe(true);
  });

  it('give up on a connection that has gone silent', async () => {
    const { client } = answered([stream([], 'stays'), stream([started], 'stays')], { silenceMs: 50 });
    expect(await until(client.events('a'), 'run_started')).toEqual([started]);
  });

  it('end when the signal aborts', async () => {
    const leaving = new AbortController();
    const events = answered([stream([started], 'stays')]).client.events('a', { signal: leaving.signal });
    await events.next();
    const next = events.next();
    leaving.abort();
    expect(await next).toEqual({ done: true });
  });
});

describe('a watched project', () => {
  function subscribed(answers, recap = () => Response.json({ seq: 0, entries: [] })) {
    const requests: Request[] = [];
    const fetch = async (request: Request) =>
      request.url.endsWith('/recap') ? recap() : answers[requests.push(request) - 1]();
    const store = createClient({ url, fetch }).watch('a');
    const listener = vi.fn();
    const unsubscribe = store.subscribe(listener);
    onTestFinished(unsubscribe);
    return { store, listener, unsubscribe, requests };
  }

  it('tells of many events at once, and keeps its snapshot in between', async () => {
    const { store, listener } = subscribed([stream([started, ...Array(500).fill(text('x'))], 'stays')]);
    await expect.poll(() => store.getSnapshot().messages[1]?.text).toHaveLength(500);
    expect(store.getSnapshot()).toBe(store.getSnapshot());
    expect(store.getSnapshot().connection).toBe('live');
    expect(listener.mock.calls.length).toBeLessThan(500);
  });

  it('disconnects with its last subscriber, and resumes with the next', async () => {
    const answers = [stream([started, text('One')], 'stays'), stream([text('One two')], 'stays')];
    const { store, unsubscribe, requests } = subscribed(answers);
    await expect.poll(() => store.getSnapshot().messages[1]?.text).toBe('One');
    unsubscribe();
    expect(requests[0].signal.aborted).toBe(true);
    onTestFinished(store.subscribe(() => {}));
    await expect.poll(() => store.getSnapshot().messages[1]?.text).toBe('One two');
  });

  it('asks for the recap again while the server is away, and follows the events after it', async () => {
    const recap = vi.fn().mockImplementationOnce(offline);
    recap.mockReturnValue(Response.json({ seq: 40, entries: [started], usage: {} }));
    const { store, requests } = subscribed([stream([{ ...started, seq: 41, prompt: 'More' }], 'stays')], recap);
    await expect.poll(store.getSnapshot).toMatchObject({ title: 'Go', hasEarlier: true, messages: [{ text: 'More' }] });
    expect(new URL(requests[0].url).searchParams.get('after')).toBe('40');
  });

  it('starts afresh when the project is deleted, and fails for good when it is refused', async () => {
    const { store } = subscribed([stream([started], 'ends'), refusal(404, 'not_found'), refusal(403, 'forbidden')]);
    await expect.poll(() => store.getSnapshot().connection).toBe('failed');
    expect(store.getSnapshot()).toMatchObject({ seq: 0, messages: [], connectionError: { code: 'forbidden' } });
  });
});
