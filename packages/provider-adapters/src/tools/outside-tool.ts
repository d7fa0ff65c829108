import { type Access, defineTool, type Tool, type ToolContext } from '@buildloop/core';
import { z } from 'zod';

/** The model fixes the first few and calls again, so a long list only costs tokens. */
const MAX_ISSUES = 20;

export interface InputIssue {
  path: PropertyKey[];
  message: string;
  /** The value has the wrong type, which the engine may be able to fix, as for `"3"` in place of `3`. */
  isAboutType: boolean;
}

export type InputCheck = (input: Record<string, unknown>) => Promise<{ value: unknown } | { issues: InputIssue[] }>;

export interface OutsideTool {
  name: string;
  description: string;
  jsonSchema: Record<string, unknown>;
  check: InputCheck;
  readOnly: boolean;
  access?: Access;
  needsApproval(input: unknown): boolean | Promise<boolean>;
  execute(input: unknown, context: ToolContext): unknown;
}

/** Goes through `defineTool`, so that input is fixed and refused in the same way as for the engine's own tools. */
export function outsideTool(definition: OutsideTool): Tool {
  const { name, description, jsonSchema, check, readOnly, access = {}, needsApproval, execute } = definition;
  const input = z.looseObject({}).transform(async (raw, { issues }) => {
    const checked = await check(raw);
    if ('value' in checked) return checked.value;
    for (const { path, message, isAboutType } of checked.issues.slice(0, MAX_ISSUES)) {
      const issue = { path, message, input: raw };
      issues.push(isAboutType ? { ...issue, code: 'invalid_type', expected: 'unknown' } : { ...issue, code: 'custom' });
    }
    return z.NEVER;
  });
  const tool = defineTool({ name, description, input, readOnly, repeatable: readOnly, access: () => access, execute });

  return {
    spec: { ...tool.spec, inputSchema: withOpenness(jsonSchema) },
    exclusive: false,
    async bind(raw) {
      const bound = await tool.bind(raw);
      return (await needsApproval(bound.input)) ? { ...bound, needsApproval: true } : bound;
    },
  };
}

/** The engine tells the model that a field outside `properties` was ignored, unless the schema says that it is open. */
function withOpenness({ $schema: _dialect, ...schema }: Record<string, unknown>): Record<string, unknown> {
  const hasOtherFields =
    !schema.properties || ['allOf', 'anyOf', 'oneOf', '$ref', 'patternProperties'].some((keyword) => keyword in schema);
  return { properties: {}, ...(hasOtherFields && { additionalProperties: true }), ...schema };
}
