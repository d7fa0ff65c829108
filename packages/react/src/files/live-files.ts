import type { CallView, MessageView } from '@buildloop/core/client';

/** A file as the model is typing it, or has typed it. It is in the project only once its call is done. */
export interface Write extends Pick<CallView, 'callId' | 'status'> {
  path: string;
  content: string;
}

function writeOf({ callId, status, name, file, input }: CallView): Write[] {
  const { path, content } = file ?? (name === 'write_file' ? input : undefined) ?? {};
  if (['failed', 'denied', 'stopped'].includes(status) || typeof path !== 'string' || typeof content !== 'string')
    return [];
  return [{ callId, status, path: path.replace(/^\.\//, ''), content }];
}

/** The files of the latest run's last step that wrote any. */
export function latestWrites(messages: MessageView[]): Write[] {
  const step = messages.findLast(({ runId, calls }) => runId || calls.flatMap(writeOf).length > 0);
  return step?.calls.flatMap(writeOf) ?? [];
}
