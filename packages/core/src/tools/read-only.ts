import type { ExecutedCall, ToolSet } from './tool-registry.js';

/** The tools of a set that are marked `readOnly`. A call to any other is refused here, and never reaches the set. */
export function readOnlyTools(tools: ToolSet): ToolSet {
  const specs = tools.specs().filter(({ readOnly }) => readOnly);
  const names = specs.map(({ name }) => name);
  const output = `Not run: you can only read. ${names.length > 0 ? `Use one of: ${names.join(', ')}.` : 'Reply with text.'}`;
  return {
    specs: () => specs,
    async execute(calls, options) {
      const allowed = calls.filter(({ name }) => names.includes(name));
      const results = allowed.length > 0 ? await tools.execute(allowed, { ...options, readOnly: true }) : [];
      const refused = calls.filter((call) => !allowed.includes(call));
      return [
        ...results,
        ...refused.map(({ callId, name }): ExecutedCall => ({ callId, name, output, isError: true })),
      ];
    },
  };
}
