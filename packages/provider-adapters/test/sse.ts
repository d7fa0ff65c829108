/** Frames events as Anthropic and OpenAI Responses do, with each one's `type` as its name. */
export function namedEvents(events: { type: string }[]): string {
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}

/** Frames events as Gemini, Chat Completions and the gateway do, with no names. */
export function dataEvents(events: unknown[]): string {
  return events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
}

/** Small enough that words and JSON escapes are split across deltas. */
const PIECE_LENGTH = 12;

/** Splits text into the deltas that it is streamed in. */
export function pieces(text: string): string[] {
  return text.match(new RegExp(`.{1,${PIECE_LENGTH}}`, 'gsu')) ?? [];
}

/** A tool call in a made-up reply. A string `input` is sent as it is, so it can be broken JSON. */
export interface WireCall {
  name: string;
  input: Record<string, unknown> | string;
}

export function inputText({ input }: WireCall): string {
  return typeof input === 'string' ? input : JSON.stringify(input);
}
