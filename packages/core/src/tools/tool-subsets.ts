import type { ToolSpec } from '../ports/model.js';
import type { ExecutedCall, ToolSet } from './tool-registry.js';

/** Some of a set's tools. A call to any other is refused here, and never reaches the set. */
export function onlyTools(tools: ToolSet, specs: ToolSpec[], why: string): ToolSet {
  const names = specs.map(({ name }) => name);
  const output = `Not run: ${why}. ${names.length > 0 ? `Use one of: ${names.join(', ')}.` : 'Reply with text.'}`;
  return {
    specs: () => specs,
    async execute(calls, options) {
      const allowed = calls.filter(({ name }) => names.includes(name));
      const results = allowed.length > 0 ? await tools.execute(allowed, options) : [];
      const refused = calls.filter((call) => !allowed.includes(call));
      return [
        ...results,
        ...refused.map(({ callId, name }): ExecutedCall => ({ callId, name, output, isError: true })),
      ];
    },
  };
}

export function readOnlyTools(tools: ToolSet): ToolSet {
  const some = onlyTools(
    tools,
    tools.specs().filter(({ readOnly }) => readOnly),
    'you can only read',
  );
  return { specs: some.specs, execute: (calls, options) => some.execute(calls, { ...options, readOnly: true }) };
}
