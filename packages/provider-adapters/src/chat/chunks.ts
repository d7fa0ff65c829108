import type { ErrorInfo, ImagePart, Phase, Plan, RunStatus, Usage, Verdict } from '@buildloop/core';

/** An assistant message's `metadata`. All but `runId` and `status` come when the run ends. */
export interface ChatMetadata {
  runId: string;
  /** `waiting` is for an answer or an approval. */
  status: 'running' | 'waiting' | RunStatus;
  usage?: Usage;
  changedFiles?: string[];
  error?: ErrorInfo;
}

/** The data parts, for `UIMessage<ChatMetadata, ChatDataParts>`. Those marked transient reach only `onData`. */
export type ChatDataParts = {
  /** One part, which is updated in place. */
  preview: { status: 'running'; url: string } | { status: 'failed'; message: string } | { status: 'stopped' };
  /** The user's next message answers it. It is also sent as text. */
  question: { questionId: string; question: string; options?: string[]; secret?: string; expiresAt?: number };
  plan: Plan;
  checkpoint: { checkpointId: string; written: string[]; deleted: string[] };
  verdict: Verdict;
  /** A message that `steer()` delivered. */
  steering: { messageId: string; text: string };
  /** Transient. A piece of a file that the model is writing. At `offset` 0 it starts the file, and others append. */
  file: { toolCallId: string; path: string; offset: number; text: string };
  /** Transient. The reply broke off, or the call failed or was refused, so drop what was sent of that file. */
  'file-discarded': { toolCallId: string; path: string };
  /** Transient. What a running tool prints, or a line from a researcher. */
  'tool-progress': { toolCallId: string; text: string };
  /** Transient. The images in a tool's result. */
  'tool-images': { toolCallId: string; images: ImagePart[] };
  /** Transient. */
  status: { phase: Phase; message: string };
};

export type DataChunk = {
  [Name in keyof ChatDataParts]: { type: `data-${Name}`; data: ChatDataParts[Name]; id?: string; transient?: true };
}[keyof ChatDataParts];

/** `providerExecuted` tells the page that the call is not for it to run, nor its result for it to send back. */
type OfTool = { toolCallId: string; providerExecuted: true };

/** The part of the AI SDK's UI message stream protocol that a run needs. */
export type Chunk =
  | DataChunk
  | { type: 'start' | 'message-metadata'; messageId?: string; messageMetadata: ChatMetadata }
  | { type: 'start-step' | 'finish-step' | 'reset-step' | 'abort' }
  | { type: `${'text' | 'reasoning'}-${'start' | 'end'}`; id: string }
  | { type: `${'text' | 'reasoning'}-delta`; id: string; delta: string }
  | ({ type: 'tool-input-start'; toolName: string } & OfTool)
  | ({ type: 'tool-input-available'; toolName: string; input: unknown } & OfTool)
  | ({ type: 'tool-output-available'; output: string } & OfTool)
  | ({ type: 'tool-output-error'; errorText: string } & OfTool)
  | { type: 'tool-output-denied'; toolCallId: string }
  | { type: 'tool-approval-request'; approvalId: string; toolCallId: string; reason?: string }
  | { type: 'tool-approval-response'; approvalId: string; approved: boolean; reason?: string }
  | { type: 'error'; errorText: string }
  | { type: 'finish'; finishReason: 'stop' | 'tool-calls' | 'error' | 'other' };

export function wholeBlock(kind: 'text' | 'reasoning', id: string, text: string): Chunk[] {
  return [
    { type: `${kind}-start`, id },
    { type: `${kind}-delta`, id, delta: text },
    { type: `${kind}-end`, id },
  ];
}
