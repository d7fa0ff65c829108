import type { ModelPart } from '@buildloop/core';
import { type CallDelta, METADATA_KEY } from './wire.js';

interface Call {
  /** Ours, since a server's ids may be missing or the same. */
  id: string;
  index: CallDelta['index'];
  serverId: string;
  name: string;
  json: string;
  extra?: unknown;
}

/** Puts tool calls together from deltas whose index, id or name may be missing, late or repeated. */
export class Calls {
  private readonly calls: Call[] = [];

  add(delta: CallDelta, parts: ModelPart[]): void {
    const call = this.callOf(delta);
    const { name, arguments: given } = delta.function ?? {};
    let piece = typeof given === 'string' ? given : given ? JSON.stringify(given) : '';
    call.json += piece;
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
      .map(({ id, name, json, extra }) => ({
        ...{ type: 'tool_call', id, name, input: json },
        ...(extra ? { metadata: { [METADATA_KEY]: { extra_content: extra } } } : {}),
      }));
  }

  private callOf(delta: CallDelta): Call {
    const { index, id } = delta;
    const serverId = String(id ?? '');
    const isIt = (call: Call): boolean =>
      typeof index === 'number' ? call.index === index : serverId !== '' && call.serverId === serverId;
    const known = this.calls.findLast(isIt) ?? (typeof index === 'number' ? undefined : this.calls.at(-1));
    if (known && !beginsAnother(delta, known)) return known;
    const call = { id: String(this.calls.length), index, serverId, name: '', json: '' };
    this.calls.push(call);
    return call;
  }
}

/** Some servers give every call one index, or none. Others repeat a call's name in each of its deltas. */
function beginsAnother({ id, function: given }: CallDelta, known: Call): boolean {
  if (!given?.name || !known.name) return false;
  if (id && known.serverId && String(id) !== known.serverId) return true;
  const { arguments: piece } = given;
  const opensInput = typeof piece === 'string' ? piece.startsWith('{"') : Boolean(piece);
  return opensInput && isJson(known.json);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
