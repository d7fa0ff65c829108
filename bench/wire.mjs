const DELTA_CHARS = 16;

const frame = (body) =>
  `data: ${JSON.stringify({ id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'scripted', ...body })}\n\n`;
const delta = (fields, reason = null) => frame({ choices: [{ index: 0, delta: fields, finish_reason: reason }] });

/** A step as the events of a Chat Completions stream. */
export function framesOf({ text = [], calls = [], inputTokens = 100 }) {
  const frames = [delta({ role: 'assistant', content: '' }), ...text.map((content) => delta({ content }))];
  for (const [index, { id, name, args }] of calls.entries()) {
    frames.push(delta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }));
    for (let at = 0; at < args.length; at += DELTA_CHARS)
      frames.push(delta({ tool_calls: [{ index, function: { arguments: args.slice(at, at + DELTA_CHARS) } }] }));
  }
  const usage = {
    prompt_tokens: inputTokens,
    completion_tokens: frames.length,
    total_tokens: inputTokens + frames.length,
  };
  return [
    ...frames,
    delta({}, calls.length > 0 ? 'tool_calls' : 'stop'),
    frame({ choices: [], usage }),
    'data: [DONE]\n\n',
  ];
}

/** A step as the events of Anthropic's Messages stream, after a block of signed thinking. */
export function anthropicFramesOf({ text = [], calls = [], inputTokens = 100 }) {
  const blocks = [
    [
      { type: 'thinking', thinking: '' },
      { type: 'thinking_delta', thinking: 'Hm.' },
      { type: 'signature_delta', signature: 'signed' },
    ],
    ...text.map((piece) => [
      { type: 'text', text: '' },
      { type: 'text_delta', text: piece },
    ]),
    ...calls.map(({ id, name, args }) => [
      { type: 'tool_use', id, name, input: {} },
      { type: 'input_json_delta', partial_json: args },
    ]),
  ];
  return [
    { type: 'message_start', message: { role: 'assistant', content: [], usage: { input_tokens: inputTokens } } },
    ...blocks.flatMap(([start, ...deltas], index) => [
      { type: 'content_block_start', index, content_block: start },
      ...deltas.map((each) => ({ type: 'content_block_delta', index, delta: each })),
      { type: 'content_block_stop', index },
    ]),
    {
      type: 'message_delta',
      delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: 20 },
    },
    { type: 'message_stop' },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
}
