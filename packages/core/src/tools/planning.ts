import type { ToolSpec } from '../ports/model.js';

/** What the model is told if plan mode does not allow a tool. A tool with no spec is not known to be harmless. */
export function planRefusal(name: string, spec: ToolSpec | undefined): string | undefined {
  if (spec?.readOnly || spec?.whilePlanning) return undefined;
  return `Not run: in plan mode you can only read and ask, so ${name} is refused. Put the change in your plan, and end with that.`;
}
