import type { z } from 'zod';
import type { ToolSpec } from '../ports/model.js';
import { describeIssues } from '../protocol/errors.js';

/** Tells the model what is wrong with a call's input. It has the schema already, so only the names are repeated. */
export function invalidInput(spec: ToolSpec, input: object, error: z.ZodError): string {
  const unknown = unknownFields(spec, input);
  const problems = [describeIssues(error), ...unknown.map((field) => `${field}: there is no such field`)];
  return `Invalid input for ${spec.name}:\n${problems.join('\n')}\nCall it again. ${fieldsOf(spec)}`;
}

/** A call with a stray field still runs, since sending it again is dear. But the model must know what had no effect. */
export function ignoredFieldsNote(spec: ToolSpec, input: object): string {
  const unknown = unknownFields(spec, input);
  return unknown.length > 0 ? `\n[Ignored: ${unknown.join(', ')}. ${fieldsOf(spec)}]` : '';
}

function unknownFields({ inputSchema }: ToolSpec, input: object): string[] {
  const { properties = {}, additionalProperties } = inputSchema;
  return additionalProperties ? [] : Object.keys(input).filter((field) => !Object.hasOwn(properties as object, field));
}

function fieldsOf({ name, inputSchema }: ToolSpec): string {
  const { properties = {}, required = [] } = inputSchema as { properties?: object; required?: string[] };
  const fields = Object.keys(properties).map((field) => (required.includes(field) ? field : `${field} (optional)`));
  return `${name} takes ${fields.join(', ') || 'no fields'}.`;
}
