import { pieces, type WireReply } from './sse.js';

const REASONS = { length: 'MAX_TOKENS', filter: 'SAFETY' };

/** The events of a streamed Gemini reply, which gives each call whole. Frame them with `dataEvents`. */
export function googleEvents(reply: WireReply, finishReason?: string) {
  const { thinking = '', signature, text = '', calls = [], ending, usage = { input: 100, output: 20 } } = reply;
  const candidate = (part: object) => ({ content: { role: 'model', parts: [part] } });
  const parts = [
    ...pieces(thinking).map((piece) => ({ text: piece, thought: true })),
    ...pieces(text).map((piece) => ({ text: piece })),
    ...calls.map(({ name, input }, index) => ({
      functionCall: { name, args: input },
      thoughtSignature: index === 0 ? signature : undefined,
    })),
  ];
  // The signature is on the first call, or else on an empty text at the end.
  const last = { text: '', thoughtSignature: calls.length === 0 ? signature : undefined };
  return [
    ...parts.map((part) => ({ candidates: [candidate(part)] })),
    {
      candidates: [{ ...candidate(last), finishReason: finishReason ?? (ending ? REASONS[ending] : 'STOP') }],
      usageMetadata: {
        promptTokenCount: usage.input,
        cachedContentTokenCount: usage.cached,
        candidatesTokenCount: usage.output,
      },
    },
  ];
}
