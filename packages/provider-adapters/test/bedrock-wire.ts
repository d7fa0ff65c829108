import { crc32 } from 'node:zlib';
import { inputText, type WireReply } from './sse.js';

/** A streamed Converse response, in AWS's binary framing. */
export function bedrockResponse({ text, calls = [] }: WireReply, usage = {}): Response {
  const blocks = [
    ...(text ? [{ delta: { text } }] : []),
    ...calls.map((call, index) => ({
      start: { toolUse: { toolUseId: `tooluse_${index}`, name: call.name } },
      delta: { toolUse: { input: inputText(call) } },
    })),
  ];
  const frames = [
    ...blocks.flatMap(({ start, delta }, contentBlockIndex) => [
      ...(start ? [frame('contentBlockStart', { contentBlockIndex, start })] : []),
      frame('contentBlockDelta', { contentBlockIndex, delta }),
      frame('contentBlockStop', { contentBlockIndex }),
    ]),
    frame('messageStop', { stopReason: calls.length > 0 ? 'tool_use' : 'end_turn' }),
    frame('metadata', { usage: { inputTokens: 100, outputTokens: 20, totalTokens: 120, ...usage } }),
  ];
  return new Response(Buffer.concat(frames), { headers: { 'content-type': 'application/vnd.amazon.eventstream' } });
}

function frame(type: string, payload: object): Buffer {
  const headers = Buffer.concat([header(':message-type', 'event'), header(':event-type', type)]);
  const body = Buffer.from(JSON.stringify(payload));
  const prelude = withChecksum(Buffer.concat([uint32(16 + headers.length + body.length), uint32(headers.length)]));
  return withChecksum(Buffer.concat([prelude, headers, body]));
}

const STRING_TYPE = 7;
const header = (name: string, value: string) =>
  Buffer.from([name.length, ...Buffer.from(name), STRING_TYPE, 0, value.length, ...Buffer.from(value)]);
const uint32 = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
const withChecksum = (bytes: Buffer) => Buffer.concat([bytes, uint32(crc32(bytes))]);
