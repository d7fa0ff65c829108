import type { ToolSpec } from '../ports/model.js';

/** What the model is told of a call to a tool that is not among those that it has. */
export function notOffered(name: string, offered: ToolSpec[], why: string): string | undefined {
  const names = offered.map((spec) => spec.name);
  if (names.includes(name)) return undefined;
  return `Not run: ${why}. ${names.length > 0 ? `Use one of: ${names.join(', ')}.` : 'Reply with text.'}`;
}

/** What the model is told if plan mode does not allow a tool. A tool with no spec is not known to be harmless. */
export function planRefusal(name: string, spec: ToolSpec | undefined): string | undefined {
  if (spec?.readOnly || spec?.whilePlanning) return undefined;
  return `Not run: in plan mode you can only read and ask, so ${name} is refused. Put the change in your plan, and end with that.`;
}

export function specOf(call: { name: string }, specs: ToolSpec[]): ToolSpec | undefined {
  return specs.find(({ name }) => name === call.name);
}
