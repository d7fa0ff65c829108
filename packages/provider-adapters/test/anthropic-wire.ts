import { inputText, namedEvents, pieces, type WireCall } from './sse.js';

export interface AnthropicReply {
  thinking?: string;
  /** The signature of `thinking`. Default `signed`. */
  signature?: string;
  text?: string;
  calls?: WireCall[];
  /** Default: `tool_use` when there are calls, else `end_turn`. */
  stopReason?: string;
  /** As Anthropic counts: `input` leaves out the cached tokens. Default: 100 in, 20 out. */
  usage?: { input: number; output: number; cacheRead?: number; cacheWrite?: number };
}

export type AnthropicEvent = { type: string } & Record<string, unknown>;

/** The body of a streamed Messages response. Serve it as `text/event-stream`. */
export function anthropicSse(reply: AnthropicReply): string {
  return namedEvents(anthropicEvents(reply));
}

/** The events of that body, for a test that cuts it short or adds to it. */
export function anthropicEvents(reply: AnthropicReply): AnthropicEvent[] {
  const { calls = [], usage = { input: 100, output: 20 } } = reply;
  const message = {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model: 'claude-sonnet-5-5',
    content: [],
    usage: {
      input_tokens: usage.input,
      output_tokens: 1,
      cache_read_input_tokens: usage.cacheRead ?? 0,
      cache_creation_input_tokens: usage.cacheWrite ?? 0,
    },
  };
  const stopReason = reply.stopReason ?? (calls.length > 0 ? 'tool_use' : 'end_turn');
  return [
    { type: 'message_start', message },
    ...blocksOf(reply).flatMap(({ start, deltas }, index) => [
      { type: 'content_block_start', index, content_block: start },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: stopReason }, usage: { output_tokens: usage.output } },
    { type: 'message_stop' },
  ];
}

interface Block {
  start: object;
  deltas: object[];
}

function blocksOf({ thinking, signature = 'signed', text, calls = [] }: AnthropicReply): Block[] {
  const blocks: Block[] = [];
  if (thinking !== undefined) {
    const deltas = pieces(thinking).map((piece) => ({ type: 'thinking_delta', thinking: piece }));
    blocks.push({
      start: { type: 'thinking', thinking: '' },
      deltas: [...deltas, { type: 'signature_delta', signature }],
    });
  }
  if (text !== undefined) {
    const deltas = pieces(text).map((piece) => ({ type: 'text_delta', text: piece }));
    blocks.push({ start: { type: 'text', text: '' }, deltas });
  }
  for (const [index, call] of calls.entries()) {
    const deltas = pieces(inputText(call)).map((piece) => ({ type: 'input_json_delta', partial_json: piece }));
    blocks.push({ start: { type: 'tool_use', id: `toolu_${index}`, name: call.name, input: {} }, deltas });
  }
  return blocks;
}
