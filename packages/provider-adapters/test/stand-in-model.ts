/** A stand-in for an AI SDK model, for what no installed provider package sends. `calls` holds its call options. */
export function standInModel(parts: object[] = [], fields = {}) {
  const calls = [];
  return {
    specificationVersion: 'v4',
    provider: 'stand-in',
    modelId: 'claude-haiku-4-5',
    calls,
    async doStream(options) {
      calls.push(options);
      return { stream: ReadableStream.from(parts) };
    },
    ...fields,
  };
}

export const FINISH = { type: 'finish', finishReason: { unified: 'stop' } };
