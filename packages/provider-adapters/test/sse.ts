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

/** A made-up reply, in terms that every protocol has. */
export interface WireReply {
  thinking?: string;
  /** What the provider wants back with its thinking: a signature, or the encrypted reasoning. */
  signature?: string;
  text?: string;
  calls?: WireCall[];
  /** Default: the reply is whole. */
  ending?: 'length' | 'filter';
  /** `input` includes `cached`. Default: 100 in, 20 out. */
  usage?: { input: number; output: number; cached?: number };
}
