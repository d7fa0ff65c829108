import type { ErrorInfo, ImagePart, Phase, Plan, RunStatus, Usage, Verdict } from '@buildloop/core';

/** The `metadata` of an assistant message, for `UIMessage<ChatMetadata, ChatDataParts>`. */
export interface ChatMetadata {
  /** The id of the run that produced the message. */
  runId: string;
  /** The status of the run. `waiting` means that the run needs an answer or an approval from the user. */
  status: 'running' | 'waiting' | RunStatus;
  /** The run's tokens and cost. This is set when the run ends. */
  usage?: Usage;
  /** The paths of the files that the run changed. This is set when the run ends. */
  changedFiles?: string[];
  /** The error that ended the run, if there was one. */
  error?: ErrorInfo;
}

/**
 * The data parts that the chat handler sends, for `UIMessage<ChatMetadata, ChatDataParts>`. A transient part is passed
 * only to the `onData` callback of `useChat`, and is not stored in the message.
 */
export type ChatDataParts = {
  /** The state of the preview. A message has one such part, which is updated in place. */
  preview: { status: 'running'; url: string } | { status: 'failed'; message: string } | { status: 'stopped' };
  /** A question from the model, which is also sent as text. The user's next message is the answer. */
  question: { questionId: string; question: string; options?: string[]; secret?: string; expiresAt?: number };
  /** A plan that the user can approve. */
  plan: Plan;
  /** A new checkpoint, with the paths of the files that were written and deleted. */
  checkpoint: { checkpointId: string; written: string[]; deleted: string[] };
  /** The result of the engine's checks of the app. */
  verdict: Verdict;
  /** A message that `steer()` delivered to the model during the run. */
  steering: { messageId: string; text: string };
  /**
   * A piece of a file that the model is writing. A piece with `offset` 0 starts the file, and later pieces append to
   * the file. This part is transient.
   */
  file: { toolCallId: string; path: string; offset: number; text: string };
  /**
   * Tells the page to discard the pieces of a file, because the reply was interrupted or the tool call failed or was
   * denied. This part is transient.
   */
  'file-discarded': { toolCallId: string; path: string };
  /** Output from a running tool, or a progress line from a researcher. This part is transient. */
  'tool-progress': { toolCallId: string; text: string };
  /** The images in a tool's result. This part is transient. */
  'tool-images': { toolCallId: string; images: ImagePart[] };
  /** What the engine is doing now, such as installing dependencies. This part is transient. */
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
