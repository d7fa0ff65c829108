import { type Delta, type ExecutedCall, type Tool, ToolRegistry } from '@buildloop/core';

/** One transparent pixel. */
export const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==';

interface CallOptions {
  signal?: AbortSignal;
  readOnly?: boolean;
  onProgress?(text: string): void;
}

/** Makes one call as a model would, through a real registry. */
export async function callTool(
  tools: Tool[],
  name: string,
  input: Record<string, unknown> = {},
  { onProgress, ...options }: CallOptions = {},
): Promise<ExecutedCall & { progress: string }> {
  let progress = '';
  const emit = (event: Delta): void => {
    if (event.type !== 'tool_output') return;
    progress += event.delta;
    onProgress?.(event.delta);
  };
  const call = { type: 'tool_call', callId: 'call1', name, input } as const;
  const [result] = await new ToolRegistry(tools).execute([call], { ...options, emit });
  return { ...(result as ExecutedCall), progress };
}

export const namesOf = (tools: Tool[]): string[] => tools.map(({ spec }) => spec.name);
