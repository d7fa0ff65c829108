import type { ModelPart } from '@buildloop/core';
import { type CallDelta, METADATA_KEY } from './wire.js';

interface Call {
  /** Ours, since a server's ids may be missing or the same. */
  id: string;
  index: CallDelta['index'];
  serverId: string;
  name: string;
  json: string;
  /** The end of `json`, which cannot be looked at without copying all of it. */
  lastPiece: string;
  extra?: unknown;
}

/** Puts tool calls together from deltas whose index, id or name may be missing, late or repeated. */
export class Calls {
  private readonly calls: Call[] = [];

  add(delta: CallDelta, parts: ModelPart[]): void {
    const { arguments: given } = delta.function ?? {};
    let piece = typeof given === 'string' ? given : given ? JSON.stringify(given) : '';
    let name = delta.function?.name;
    let call = this.latestLike(delta);
    const step = call ? stepFrom(call, delta, piece) : 'begin';
    if (step === 'repeat') return;
    if (step === 'follow') name ||= call?.name;
    if (!call || step === 'begin' || step === 'follow') {
      call = { id: String(this.calls.length), index: undefined, serverId: '', name: '', json: '', lastPiece: '' };
      this.calls.push(call);
    }
    call.json = step === 'replace' ? piece : call.json + piece;
    if (/\S/.test(piece)) call.lastPiece = piece;
    call.index ??= delta.index;
    call.serverId ||= String(delta.id ?? '');
    call.extra ??= delta.extra_content;
    if (name && !call.name) {
      call.name = String(name);
      parts.push({ type: 'tool_input_start', id: call.id, name: call.name });
      piece = call.json;
    }
    if (call.name && piece) parts.push({ type: 'tool_input_delta', id: call.id, delta: piece });
  }

  /** Only the reply's end says that a call has no more to come. */
  whole(): ModelPart[] {
    return this.calls
      .filter(({ name, json }) => name || json)
      .map(({ id, serverId, name, json, extra }) => ({
        ...{ type: 'tool_call', id, name, input: json },
        ...(serverId && { providerCallId: serverId }),
        ...(extra ? { metadata: { [METADATA_KEY]: { extra_content: extra } } } : {}),
      }));
  }

  private latestLike({ index, id, function: given }: CallDelta): Call | undefined {
    const last = this.calls.at(-1);
    if (typeof index !== 'number')
      return this.calls.findLast(({ serverId }) => serverId !== '' && serverId === String(id)) ?? last;
    // Some servers give an index only from a call's second delta on.
    const unnumbered = !given?.name && typeof last?.index !== 'number' ? last : undefined;
    return this.calls.findLast((call) => call.index === index) ?? unnumbered;
  }
}

/**
 * What a delta does to the latest call that it could be of. Some servers give every call one index, or none. Others
 * repeat a call's name in each of its deltas, or give each a new id. To `follow` is to begin under the same name.
 */
function stepFrom(
  known: Call,
  delta: CallDelta,
  piece: string,
): 'continue' | 'begin' | 'follow' | 'repeat' | 'replace' {
  const name = delta.function?.name;
  if (name && known.name && String(name) !== known.name) return 'begin';
  const hasNewId = Boolean(delta.id) && known.serverId !== '' && String(delta.id) !== known.serverId;
  if (name && known.name && hasNewId && (piece === '' || /^\s*\{\s*"/.test(piece))) return 'begin';
  // The cheap tests come first, since parsing at each delta would take quadratic time.
  if (!/^\s*\{\s*("|\}|$)/.test(piece) || !known.lastPiece.trimEnd().endsWith('}') || !isJson(known.json))
    return 'continue';
  if (hasNewId) return 'begin';
  if (piece === known.json) return 'repeat';
  return known.json === '{}' && (!name || Boolean(delta.id)) ? 'replace' : 'follow';
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
