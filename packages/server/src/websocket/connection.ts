import { BuildloopError } from '@buildloop/core';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { failureOf, parse } from '../errors.js';
import { parseJson } from '../http/input.js';
import { STALLED_AFTER } from '../http/sse.js';
import type { Result, Service } from '../service.js';

/** Commands in progress and open streams, on one socket. */
const MAX_OPEN = 100;

const idSchema = z.object({ id: z.union([z.string().max(200), z.number()], { error: 'must be text or a number' }) });
const messageSchema = z.object({ command: z.string().max(100), input: z.record(z.string(), z.unknown()).default({}) });

type Id = string | number;

/**
 * Serves one socket. `{ id, command, input }` is answered by `{ id, result }` or `{ id, error }`. A stream goes on with
 * `{ id, event }` until `{ id, ended }`, which `{ id, cancel: true }` brings about.
 */
export function serveSocket(socket: WebSocket, request: Request, service: Service): void {
  const { keepAliveMs, limits, onError } = service.settings;
  const open = new Map<Id, AbortController>();
  let unsent = 0;
  let unanswered = 0;

  /** Resolves when the message has left. A client that does not read is not listened to, so nothing piles up. */
  function send(message: object): Promise<void> {
    if (++unsent > MAX_OPEN) socket.pause();
    return new Promise((resolve) => {
      socket.send(JSON.stringify(message), () => {
        if (--unsent <= MAX_OPEN && socket.isPaused) socket.resume();
        resolve();
      });
    });
  }

  async function reply(id: Id, result: Result): Promise<void> {
    if ('json' in result) return send({ id, result: result.json });
    if ('bytes' in result) {
      if (result.bytes.length > limits.bodyBytes)
        throw new BuildloopError('too_large', `The result is over ${limits.bodyBytes} bytes. Get it over HTTP.`);
      return send({ id, result: { base64: Buffer.from(result.bytes).toString('base64') } });
    }
    await send({ id, result: {} });
    for (let event = await result.stream.next(); event; event = await result.stream.next()) await send({ id, event });
    return send({ id, ended: true });
  }

  async function perform(id: Id, message: object): Promise<void> {
    const { command: name, input } = parse(messageSchema, message, 'message');
    const command = service.commands.find((one) => one.name === name);
    if (!command) throw new BuildloopError('invalid_input', `command: there is no command named "${name}".`);
    if (open.has(id))
      throw new BuildloopError('invalid_input', 'id: another command in progress has the same id. Use a unique id.');
    if (open.size >= MAX_OPEN)
      throw new BuildloopError(
        'busy',
        `This socket has ${MAX_OPEN} commands in progress, which is the limit. Wait for one to finish.`,
        { retryable: true },
      );
    const controller = new AbortController();
    open.set(id, controller);
    try {
      await reply(id, await service.invoke(command, { request, given: input, signal: controller.signal }));
    } finally {
      open.delete(id);
    }
  }

  socket.on('message', async (data: Buffer) => {
    let id: Id | undefined;
    try {
      const message = parseJson(data, 'message');
      ({ id } = parse(idSchema, message, 'message'));
      if (message.cancel === true) open.get(id)?.abort();
      else await perform(id, message);
    } catch (thrown) {
      void send({ id, error: failureOf(thrown, onError).error });
    }
  });

  // The ping finds a client that is gone or stalled. A page cannot see it, so there is a message too.
  const timer = setInterval(() => {
    if (++unanswered > STALLED_AFTER) return socket.terminate();
    socket.ping();
    void send({ keepAlive: true });
  }, keepAliveMs).unref();
  socket.on('pong', () => {
    unanswered = 0;
  });
  // `ws` closes the socket itself, with a code that says why.
  socket.on('error', () => {});
  socket.on('close', () => {
    clearInterval(timer);
    for (const controller of open.values()) controller.abort();
  });
}
