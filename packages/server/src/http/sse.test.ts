import { connect } from 'node:net';
import { memoryBus } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { collect, until, write } from '../../../core/test/runs.js';
import { gate } from '../../../core/test/tool-harness.js';
import { DONE, eventsIn, framesOf, refusalOf, served } from '../../test/served.js';

const projectId = 'a:habits';
const go = { projectId, prompt: 'Go' };
const seqsOf = (events) => events.flatMap(({ seq }) => seq ?? []);

/** A step that waits until the test opens its gate. */
function held(reply = DONE) {
  const { open, opened } = gate();
  return { open, step: () => opened.then(() => reply) };
}

function countingBus() {
  const bus = memoryBus();
  const counted = { bus: { ...bus }, readers: 0 };
  counted.bus.subscribe = async (topic, listener) => {
    const unsubscribe = await bus.subscribe(topic, listener);
    counted.readers += Number(topic === projectId);
    return () => {
      counted.readers -= Number(topic === projectId);
      unsubscribe();
    };
  };
  return counted;
}

describe('POST /stream', () => {
  it("streams one run to its end, with each entry's number as its id and none on deltas", async () => {
    const { call, builder } = await served([{ calls: [write('a.ts')] }, DONE]);
    const response = await call('POST /stream', go);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': expect.stringContaining('no-transform'),
      'x-accel-buffering': 'no',
    });

    const frames = (await collect(framesOf(response))).filter((frame) => !frame.startsWith(':'));
    const parsed = frames.map((frame) => /^(?:id: (\d+)\n)?data: (.*)$/.exec(frame));
    const events = parsed.map(([, , data]) => JSON.parse(data));
    expect(parsed.map(([, id]) => id && Number(id))).toEqual(events.map(({ seq }) => seq));
    expect(seqsOf(events)).toEqual(seqsOf(await builder.projects.history(projectId)));
    expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(['text', 'file_streaming_chunk']));
  });

  it('resumes from each Last-Event-ID, and starts no other run', async () => {
    const { call, builder, model } = await served([DONE, DONE]);
    const first = seqsOf(await collect(eventsIn(await call('POST /stream', go))));
    await (await builder.send(go)).result;
    for (const id of first) {
      const rest = await collect(eventsIn(await call('POST /stream', go, { 'last-event-id': `${id}` })));
      expect(seqsOf(rest)).toEqual(first.slice(id));
    }
    expect(model.requests).toHaveLength(2);
  });

  it('leaves the run going when the client is gone', async () => {
    const { open, step } = held();
    const { call, builder, sockets } = await served([step]);
    await until(eventsIn(await call('POST /stream', go)), 'user_message');
    for (const socket of sockets) socket.destroy();
    const run = await builder.activeRun(projectId);
    open();
    expect(await run.result).toMatchObject({ status: 'completed' });
  });

  it('refuses with a status, not in the stream', async () => {
    const { call } = await served([{ fault: 'stall' }]);
    await call('POST /send', go);
    expect(await refusalOf(call('POST /stream', go))).toMatchObject({ status: 409, code: 'busy' });
  });
});

describe('GET /events', () => {
  it('gives 50 watchers the same entries, from before the project exists', async () => {
    const { call, builder } = await served([{ calls: [write('a.ts')] }, DONE]);
    const responses = await Promise.all(Array.from({ length: 50 }, () => call(`GET /events/${projectId}`)));
    await builder.send(go);
    const seen = await Promise.all(responses.map((response) => until(eventsIn(response), 'run_finished')));
    expect(seen.map(seqsOf)).toEqual(Array(50).fill(seqsOf(await builder.projects.history(projectId))));
  });

  it('prefers Last-Event-ID to the URL, and refuses one that is no entry', async () => {
    const { call, builder } = await served([DONE]);
    await (await builder.send(go)).result;
    const from = (id: string) => call(`GET /events/${projectId}?after=1`, undefined, { 'last-event-id': id });
    expect((await until(eventsIn(await from('3')), () => true))[0].seq).toBe(4);
    expect(await refusalOf(from('three'))).toMatchObject({
      status: 400,
      message: expect.stringMatching(/^Last-Event/),
    });
    expect(await refusalOf(from('999'))).toMatchObject({ status: 404, message: expect.stringContaining('after') });
  });

  it('sends comments while nothing happens', async () => {
    const { call } = await served([], { keepAliveMs: 10 });
    let count = 0;
    const frames = await until(framesOf(await call(`GET /events/${projectId}`)), () => ++count === 12);
    expect(frames).toEqual(Array(12).fill(': keep-alive'));
  });

  it('lets go of the bus when the client leaves, and holds nothing for a HEAD', async () => {
    const counted = countingBus();
    const { call, handler, url, sockets } = await served([], {}, { bus: counted.bus });
    await call(`GET /events/${projectId}`);
    await expect.poll(() => counted.readers).toBe(1);
    for (const socket of sockets) socket.destroy();
    await expect.poll(() => counted.readers).toBe(0);

    const asked = { method: 'HEAD', headers: { authorization: 'Bearer a' } };
    expect((await handler.fetch(new Request(`${url}/events/${projectId}`, asked))).status).toBe(200);
    expect(counted.readers).toBe(0);
  });

  it('ends when the handler closes, and the run goes on', async () => {
    const { open, step } = held();
    const { call, builder, handler } = await served([step]);
    const run = await builder.send(go);
    const events = collect(eventsIn(await call(`GET /events/${projectId}`)));
    await handler.close();
    expect((await events).map(({ type }) => type)).not.toContain('run_finished');
    expect(await refusalOf(call('GET /health'))).toMatchObject({ status: 503, code: 'closed', retryable: true });
    open();
    expect(await run.result).toMatchObject({ status: 'completed' });
  });
});

describe('a client that reads nothing', () => {
  const MB = 1_000_000;
  const upgrade =
    'Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n';
  const command = Buffer.from(JSON.stringify({ id: 1, command: 'events', input: { projectId } }));

  it.each([
    ['SSE', `/vibe/events/${projectId}`, ''],
    ['the WebSocket', '/vibe/ws', upgrade],
  ])('on %s holds up no run, and has little kept for it', async (_name, path, headers) => {
    const counted = countingBus();
    const steps = Array.from({ length: 12 }, (_, index) => ({ calls: [write(`${index}.txt`, 'x'.repeat(MB))] }));
    const model = scriptedModel([...steps, DONE], { chunkSize: 50_000, contextWindow: 1e9, strict: false });
    const { builder, origin, sockets } = await served([], {}, { models: { default: model }, bus: counted.bus });
    const stalled = connect(Number(new URL(origin).port), '127.0.0.1');
    onTestFinished(() => void stalled.destroy());
    stalled.write(`GET ${path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer a\r\n${headers}\r\n`);
    await new Promise((resolve) => stalled.once('readable', resolve));
    // One text frame, masked with zeros.
    if (headers) stalled.write(Buffer.concat([Buffer.from([0x81, 0x80 | command.length, 0, 0, 0, 0]), command]));
    await expect.poll(() => counted.readers).toBe(1);

    expect(await (await builder.send(go)).result).toMatchObject({ status: 'completed' });
    const [socket] = sockets;
    const written = [0];
    const hasStalled = () => written.push(socket.bytesWritten) && written.at(-1) === written.at(-3);
    await vi.waitUntil(hasStalled, { timeout: 30_000 });
    expect(socket.writableLength).toBeGreaterThan(0);
    expect(socket.writableLength).toBeLessThan(3 * MB);
  });

  it('is let go in the end', async () => {
    const counted = countingBus();
    const { builder, handler, url } = await served([], { keepAliveMs: 50 }, { bus: counted.bus });
    await builder.projects.create({ projectId });
    const headers = { authorization: 'Bearer a' };
    const reader = (await handler.fetch(new Request(`${url}/events/${projectId}`, { headers }))).body.getReader();
    await Promise.all([reader.read(), reader.read()]);
    expect(counted.readers).toBe(1);
    await expect.poll(() => counted.readers).toBe(0);
  });
});
