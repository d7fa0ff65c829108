import { inputText, pieces, type WireReply } from './sse.js';

const INCOMPLETE = { length: 'max_output_tokens', filter: 'content_filter' };

/** The events of a streamed OpenAI Responses reply. Frame them with `namedEvents`. */
export function responsesEvents(reply: WireReply) {
  const { ending, usage = { input: 100, output: 20 } } = reply;
  return [
    { type: 'response.created', response: { id: 'resp_1', created_at: 1, model: 'gpt-5.4-mini' } },
    ...itemsOf(reply).flatMap(({ added, events, done }, output_index) => [
      { type: 'response.output_item.added', output_index, item: added },
      ...events.map((event) => ({ ...event, item_id: added.id, output_index })),
      { type: 'response.output_item.done', output_index, item: { ...added, ...done } },
    ]),
    {
      type: ending ? 'response.incomplete' : 'response.completed',
      response: {
        incomplete_details: ending && { reason: INCOMPLETE[ending] },
        usage: {
          input_tokens: usage.input,
          input_tokens_details: { cached_tokens: usage.cached ?? 0 },
          output_tokens: usage.output,
        },
      },
    },
  ];
}

function itemsOf({ thinking, signature, text, calls = [], ending }: WireReply) {
  const deltas = (type: string, whole: string) => pieces(whole).map((delta) => ({ type, delta }));
  const items = [];
  if (thinking !== undefined) {
    const summary = [
      { type: 'response.reasoning_summary_part.added' },
      ...deltas('response.reasoning_summary_text.delta', thinking),
      { type: 'response.reasoning_summary_part.done' },
    ];
    items.push({
      // Only the encrypted content of the finished item is whole.
      added: { type: 'reasoning', id: 'rs_1', encrypted_content: 'unfinished' },
      events: thinking ? summary.map((event) => ({ ...event, summary_index: 0 })) : [],
      done: { encrypted_content: signature },
    });
  }
  if (text !== undefined) {
    items.push({ added: { type: 'message', id: 'msg_1' }, events: deltas('response.output_text.delta', text) });
  }
  for (const [index, call] of calls.entries()) {
    const cut = ending === 'length' && index === calls.length - 1;
    items.push({
      added: { type: 'function_call', id: `fc_${index}`, call_id: `call_${index}`, name: call.name, arguments: '' },
      events: deltas('response.function_call_arguments.delta', inputText(call)),
      done: { arguments: inputText(call), status: cut ? 'incomplete' : 'completed' },
    });
  }
  return items;
}
