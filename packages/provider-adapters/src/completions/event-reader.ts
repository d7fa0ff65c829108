import { createParser } from 'eventsource-parser';

/** As much as the engine takes in a whole reply. */
export const MAX_EVENT_CHARS = 20_000_000;
/** Room for any error that comes in place of a stream. */
const OPENING_CHARS = 16_000;

/** Reads a response's server-sent events, up to `[DONE]`. It never cancels: that hangs if a tracer has cloned the response. */
export class EventReader {
  /** How the body began, up to its first event. */
  opening = '';
  isPastLimit = false;
  private readonly body?: ReadableStreamDefaultReader<Uint8Array>;
  private readonly decoder = new TextDecoder();
  private readonly events: string[] = [];
  private isStream = false;
  private isDone = false;
  private readonly parser = createParser({
    maxBufferSize: MAX_EVENT_CHARS,
    onEvent: ({ data }) => {
      this.isStream = true;
      this.isDone ||= data === '[DONE]';
      if (data && !this.isDone) this.events.push(data);
    },
    onError: ({ type }) => {
      this.isPastLimit ||= type === 'max-buffer-size-exceeded';
    },
  });

  constructor(response: Response) {
    this.body = response.body?.getReader();
  }

  /** The data of the events that one read brings, or nothing at the end. */
  async next(): Promise<string[] | undefined> {
    const bytes = this.isDone || this.isPastLimit ? undefined : (await this.body?.read())?.value;
    if (!bytes) return undefined;
    const text = this.decoder.decode(bytes, { stream: true });
    if (!this.isStream && this.opening.length < OPENING_CHARS) this.opening += text.slice(0, OPENING_CHARS);
    this.parser.feed(text);
    return this.events.splice(0);
  }

  /** The start of a body that is an error, or as much as came before it broke off. */
  async readOpening(): Promise<string> {
    while (!this.isStream && this.opening.length < OPENING_CHARS && (await this.next().catch(() => undefined)));
    return this.opening;
  }

  /** Whether the body ends with no more to read, which leaves its connection fit for the next request. */
  async ends(): Promise<boolean> {
    return (await this.body?.read().catch(() => undefined))?.done ?? true;
  }
}
