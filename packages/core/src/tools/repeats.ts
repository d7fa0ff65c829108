import { isSameCall } from '../log/questions.js';
import type { ToolCall } from '../protocol/messages.js';
import { conflicts } from './access.js';
import type { Access } from './define-tool.js';

export interface PlannedCall {
  call: ToolCall;
  access: Access | 'exclusive';
}

/** The earlier call of a step whose result this one can share: an identical one, with no change in between. */
export function earlierTwin<Earlier extends PlannedCall>(next: PlannedCall, earlier: Earlier[]): Earlier | undefined {
  const nearest = earlier.findLast(
    (other) => isSameCall(other.call, next.call) || mayChange(other.access, next.access),
  );
  return nearest && isSameCall(nearest.call, next.call) ? nearest : undefined;
}

function mayChange(between: PlannedCall['access'], subject: PlannedCall['access']): boolean {
  if (between === 'exclusive') return true;
  const { writes = [] } = between;
  // A call that does not say what it touches may depend on anything.
  const known = subject !== 'exclusive' && (subject.reads || subject.writes);
  return known ? conflicts({ writes }, subject) : writes.length > 0;
}
