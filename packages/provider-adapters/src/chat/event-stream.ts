import type { Chunk } from './chunks.js';

const HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-cache, no-store, no-transform',
  'x-accel-buffering': 'no',
  'x-vercel-ai-ui-message-stream': 'v1',
};

interface EventStreamOptions {
  keepAliveMs: number;
  signal?: AbortSignal;
  /** Called once, however the stream ends. It must make `batches` end. */
  release(): void;
}

/** Serves chunks as server-sent events, no faster than the page reads them. */
export function eventStream(batches: AsyncIterator<Chunk[]>, options: EventStreamOptions): Response {
  const { keepAliveMs, signal, release } = options;
  const encoder = new TextEncoder();
  let controller: ReadableStreamDefaultController<Uint8Array>;
  let isOver = false;

  const write = (text: string): void => controller.enqueue(encoder.encode(text));
  const timer = setInterval(() => (controller.desiredSize ?? 0) > 0 && write(': keep-alive\n\n'), keepAliveMs).unref();

  function stop(): void {
    if (isOver) return;
    isOver = true;
    clearInterval(timer);
    signal?.removeEventListener('abort', end);
    release();
  }

  function end(): void {
    stop();
    controller.close();
  }

  const body = new ReadableStream<Uint8Array>({
    start(given) {
      controller = given;
      if (signal?.aborted) end();
      else signal?.addEventListener('abort', end);
    },
    async pull() {
      const next = await batches.next().catch((error: unknown) => {
        stop();
        throw error;
      });
      if (isOver) return;
      write(next.done ? 'data: [DONE]\n\n' : next.value.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(''));
      if (next.done) end();
    },
    cancel: stop,
  });
  return new Response(body, { headers: HEADERS });
}
