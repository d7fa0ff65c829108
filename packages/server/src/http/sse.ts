import type { BuildEvent } from '@buildloop/core';
import type { EventStream } from '../event-stream.js';

/** A client that has taken nothing for this many keep-alives is let go. It can resume. */
export const STALLED_AFTER = 8;

export const SSE_HEADERS: Record<string, string> = {
  'content-type': 'text/event-stream; charset=utf-8',
  'x-accel-buffering': 'no',
};

const encoder = new TextEncoder();
const KEEP_ALIVE = ': keep-alive\n\n';

/** A delta has no id, so the last id that a client saw is always an entry's number. */
function frameOf(event: BuildEvent): string {
  return `${'seq' in event ? `id: ${event.seq}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
}

/** Nothing is read ahead of the client. */
export function sseBody(events: EventStream, keepAliveMs: number): ReadableStream<Uint8Array> {
  let timer: NodeJS.Timeout;
  let isOver = false;
  const stop = (): void => {
    isOver = true;
    clearInterval(timer);
    events.end();
  };
  const close = (body: ReadableStreamDefaultController): void => {
    if (!isOver) body.close();
    stop();
  };

  return new ReadableStream(
    {
      start(body) {
        // Some servers and proxies hold the headers back until there is a first byte.
        body.enqueue(encoder.encode(KEEP_ALIVE));
        let untaken = 0;
        timer = setInterval(() => {
          untaken = body.desiredSize === 0 ? 0 : untaken + 1;
          if (untaken === 0) body.enqueue(encoder.encode(KEEP_ALIVE));
          if (untaken === STALLED_AFTER) close(body);
        }, keepAliveMs).unref();
      },
      async pull(body) {
        const event = await events.next();
        if (event && !isOver) body.enqueue(encoder.encode(frameOf(event)));
        else close(body);
      },
      cancel: stop,
    },
    { highWaterMark: 0 },
  );
}
