import { posix } from 'node:path';
import { isSameCall } from '../log/waits.js';
import type { ToolCall } from '../protocol/messages.js';
import type { Access } from './define-tool.js';

// Some file systems ignore case and Unicode form. Ordering two calls without need costs little.
const fold = (name: string): string => posix.normalize(name).replace(/\/$/, '').normalize('NFC').toLowerCase();

export interface PlannedCall {
  call: ToolCall;
  access: Access | 'exclusive';
  readOnly?: boolean;
}

/** The earlier call of a step whose result this one can share: an identical one, with no change in between. */
export function earlierTwin<Earlier extends PlannedCall>(next: PlannedCall, earlier: Earlier[]): Earlier | undefined {
  const nearest = earlier.findLast((other) => isSameCall(other.call, next.call) || mayChange(other, next.access));
  return nearest && isSameCall(nearest.call, next.call) ? nearest : undefined;
}

/** A call that does not say what it touches may change anything, and may depend on anything. */
function mayChange({ access, readOnly }: PlannedCall, subject: PlannedCall['access']): boolean {
  if (readOnly) return false;
  if (!isDeclared(access)) return true;
  const { writes = [] } = access;
  return isDeclared(subject) ? conflicts({ writes }, subject) : writes.length > 0;
}

function isDeclared(access: PlannedCall['access']): access is Access {
  return access !== 'exclusive' && Boolean(access.reads || access.writes);
}

const covers = (outer: string, inner: string): boolean => outer === '.' || `${inner}/`.startsWith(`${outer}/`);

function overlap(these: string[] = [], those: string[] = []): boolean {
  return these.map(fold).some((a) => those.map(fold).some((b) => covers(a, b) || covers(b, a)));
}

export function conflicts(a: Access, b: Access): boolean {
  return overlap(a.writes, b.writes) || overlap(a.writes, b.reads) || overlap(a.reads, b.writes);
}
