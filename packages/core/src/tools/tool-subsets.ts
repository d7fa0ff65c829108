import type { ToolSpec } from '../ports/model.js';
import { planRefusal } from './planning.js';
import type { ExecutedCall, ToolSet } from './tool-registry.js';

/** A call that has a refusal is answered here, and never reaches the set, which may be the caller's own. */
function refusing(tools: ToolSet, refusalOf: (name: string) => string | undefined): ToolSet['execute'] {
  return async (calls, options) => {
    const allowed = calls.filter(({ name }) => !refusalOf(name));
    const refused = calls.flatMap(({ callId, name }): ExecutedCall[] => {
      const output = refusalOf(name);
      return output ? [{ callId, name, output, isError: true }] : [];
    });
    return [...(allowed.length > 0 ? await tools.execute(allowed, options) : []), ...refused];
  };
}

/** Some of a set's tools. */
export function onlyTools(tools: ToolSet, specs: ToolSpec[], why: string): ToolSet {
  const names = specs.map(({ name }) => name);
  const output = `Not run: ${why}. ${names.length > 0 ? `Use one of: ${names.join(', ')}.` : 'Reply with text.'}`;
  return { specs: () => specs, execute: refusing(tools, (name) => (names.includes(name) ? undefined : output)) };
}

/** The model is still shown every tool, so that its requests begin as they do in build mode. */
export function planningTools(tools: ToolSet): ToolSet {
  const specs = new Map(tools.specs().map((spec) => [spec.name, spec]));
  const execute = refusing(tools, (name) => planRefusal(name, specs.get(name)));
  return { specs: () => tools.specs(), execute: (calls, options) => execute(calls, { ...options, mode: 'plan' }) };
}

export function readOnlyTools(tools: ToolSet): ToolSet {
  const some = onlyTools(
    tools,
    tools.specs().filter(({ readOnly }) => readOnly),
    'you can only read',
  );
  return { specs: some.specs, execute: (calls, options) => some.execute(calls, { ...options, readOnly: true }) };
}
