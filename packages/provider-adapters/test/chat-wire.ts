import { dataEvents, inputText, pieces, type WireReply } from './sse.js';

const REASONS = { length: 'length', filter: 'content_filter' };

/** The body of a streamed Chat Completions response. */
export function chatSse(events: unknown[]): string {
  return `${dataEvents(events)}data: [DONE]\n\n`;
}

/** The events of that body. The last two are the finish reason and the usage. */
export function chatEvents(reply: WireReply, finishReason?: string) {
  const { thinking = '', text = '', calls = [], ending, usage = { input: 100, output: 20 } } = reply;
  const deltas = [
    { role: 'assistant' },
    ...pieces(thinking).map((piece) => ({ reasoning_content: piece })),
    ...pieces(text).map((piece) => ({ content: piece })),
    ...calls.flatMap((call, index) => [
      { tool_calls: [{ index, id: `call_${index}`, type: 'function', function: { name: call.name, arguments: '' } }] },
      ...pieces(inputText(call)).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ];
  const reason = finishReason ?? (ending ? REASONS[ending] : calls.length > 0 ? 'tool_calls' : 'stop');
  return [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
    { choices: [{ index: 0, delta: {}, finish_reason: reason }] },
    {
      choices: [],
      usage: {
        prompt_tokens: usage.input,
        prompt_tokens_details: { cached_tokens: usage.cached ?? 0 },
        completion_tokens: usage.output,
      },
    },
  ];
}
