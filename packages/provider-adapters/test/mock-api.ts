import { HttpResponse, http } from 'msw';
import { setupServer } from 'msw/node';
import { afterAll, afterEach, beforeAll } from 'vitest';

/** Where every model in these tests is pointed. Nothing is there but msw's stand-in. */
export const CONNECTION = { baseURL: 'https://models.test/v1', apiKey: 'sk-test-Zq81madeUpKey' };

/** A string is the body of an event stream. */
type Answer = string | Response | ((request: Request) => Response | Promise<Response>);

export const eventStream = (body: BodyInit) =>
  new HttpResponse(body, { headers: { 'content-type': 'text/event-stream' } });

/** Starts msw for one test file. The function that it returns sets the answers, and gives the requests as they come. */
export function mockApi() {
  const server = setupServer();
  beforeAll(() => server.listen({ onUnhandledRequest: 'error' }));
  afterEach(() => server.resetHandlers());
  afterAll(() => server.close());

  return function serve(...answers: Answer[]) {
    const requests = [];
    server.use(
      http.post(`${CONNECTION.baseURL}/*`, async ({ request }) => {
        const answer = answers[requests.length] ?? new HttpResponse('No answer is left.', { status: 418 });
        requests.push({ headers: request.headers, signal: request.signal, body: await request.json() });
        if (typeof answer === 'function') return answer(request);
        return typeof answer === 'string' ? eventStream(answer) : answer;
      }),
    );
    return requests;
  };
}

/** A response that sends `head` and stays open until the test ends it. */
export function openStream(head: string) {
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  // These reject once the client has gone, which is what several tests bring about.
  const send = (text: string) => void writer.write(new TextEncoder().encode(text)).catch(() => {});
  send(head);
  return {
    response: eventStream(readable),
    send,
    end(tail: string) {
      send(tail);
      writer.close().catch(() => {});
    },
    reset: () => void writer.abort(new TypeError('terminated')),
  };
}
