import type { ToolCall } from '../protocol/messages.js';
import type { ApprovalState, RunState } from './run-state.js';

/** Of the reason for a decision, the user's or the policy's. It stays in the model's history. */
export const MAX_REASON_CHARS = 2_000;

export function approvalOf(call: ToolCall, run: RunState): ApprovalState | undefined {
  return run.approvals.find(({ callId }) => callId === call.callId);
}

/** What the model is told, if the user was asked to approve this call and has not. */
export function userRefusal(call: ToolCall, run: RunState): string | undefined {
  const { expired, decision, reason } = approvalOf(call, run) ?? {};
  if (expired) return 'Not run: the user did not approve it in time. Go on without it, and say so.';
  return decision === 'deny' ? denial('the user denied it', reason) : undefined;
}

export function denial(cause: string, reason: string | undefined): string {
  return `Not run: ${cause}. Do not try to get the same effect in another way.${reason ? `\nThe reason given: ${reason}` : ''}`;
}
