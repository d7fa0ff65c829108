import { asSchema, type FlexibleSchema, safeValidateTypes } from '@ai-sdk/provider-utils';
import { messageOf } from '../check-input.js';
import { jsonSchemaCheck } from './json-schema-check.js';
import type { InputCheck, InputIssue } from './outside-tool.js';

/** An issue of a Standard Schema, with the fields by which zod and Valibot mark a wrong type. */
interface LibraryIssue {
  message: string;
  path?: (PropertyKey | { key: PropertyKey })[];
  code?: string;
  kind?: string;
}

/** Reads any schema that `tool()` takes. Throws, with the reason, if a model cannot be given it. */
export function readSchema(given: FlexibleSchema | undefined): {
  jsonSchema: Record<string, unknown>;
  check: InputCheck;
} {
  if (given && typeof given !== 'function' && !('~standard' in given) && !('jsonSchema' in given)) {
    throw new Error('it is not a schema. Wrap a plain JSON Schema in jsonSchema()');
  }
  const schema = asSchema(given);
  const jsonSchema = schema.jsonSchema as Record<string, unknown>;
  if (typeof jsonSchema.then === 'function') {
    Promise.resolve(jsonSchema).catch(() => {});
    throw new Error('its JSON Schema is a promise. Await it, and pass the result to jsonSchema()');
  }
  if (!describesObject(jsonSchema))
    throw new Error('it must describe an object, because models accept only objects as tool input');
  if (!schema.validate) return { jsonSchema, check: jsonSchemaCheck(jsonSchema) };

  const check: InputCheck = async (value) => {
    const result = await safeValidateTypes({ value, schema });
    return result.success ? { value: result.value } : { issues: issuesOf(result.error) };
  };
  return { jsonSchema, check };
}

/** A union of objects has no `type` of its own. */
function describesObject({ type, anyOf, oneOf, allOf }: Record<string, unknown>): boolean {
  const parts = anyOf ?? oneOf ?? allOf;
  return (
    type === 'object' ||
    (type === undefined && Array.isArray(parts) && parts.every((part) => describesObject(Object(part))))
  );
}

/** The AI SDK's own message repeats the whole input, so only its causes are read. */
function issuesOf(error: unknown): InputIssue[] {
  const { name, cause, issues } = Object(error);
  if (name === 'AI_TypeValidationError') return issuesOf(cause);
  const listed: unknown = Array.isArray(error) ? error : issues;
  if (!Array.isArray(listed) || listed.length === 0) {
    return [{ path: [], message: messageOf(error), isAboutType: false }];
  }
  return Array.from(listed as LibraryIssue[], ({ message, path = [], code, kind }) => ({
    path: Array.from(path, (step) => (typeof step === 'object' ? step.key : step)),
    message,
    isAboutType: kind === 'schema' || ['invalid_type', 'invalid_union', 'invalid_value'].includes(code ?? ''),
  }));
}
