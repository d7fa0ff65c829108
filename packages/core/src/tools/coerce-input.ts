import { z } from 'zod';

/** A zod schema. The engine uses only these two methods, so the schema may come from a different copy of zod. */
export interface InputSchema<Input> {
  /** Validates a value and returns the parsed input. */
  parseAsync(value: unknown): Promise<Input>;
  /** Returns the schema as JSON Schema. */
  toJSONSchema(options: { target: 'draft-7'; io: 'input' }): object;
}

/** A decoded value may hold encoded values of its own. */
const MAX_ROUNDS = 3;

/**
 * Parses a tool's input. Where the schema refuses a value for its type, and only there, it reads a string as the JSON
 * that it holds, and takes `null` for a field that was left out. Models and servers send both.
 */
export async function parseLeniently<Input>(schema: InputSchema<Input>, raw: unknown): Promise<Input> {
  let input = raw;
  for (let round = 0; ; round++) {
    try {
      return await schema.parseAsync(input);
    } catch (error) {
      if (!(error instanceof z.ZodError) || round === MAX_ROUNDS) throw error;
      input = structuredClone(input);
      const coerced = error.issues.filter((issue) => isAboutType(issue) && coerce(input, issue.path));
      if (coerced.length === 0) throw error;
    }
  }
}

function isAboutType({ code }: z.core.$ZodIssue): boolean {
  return code === 'invalid_type' || code === 'invalid_union' || code === 'invalid_value';
}

function coerce(input: unknown, path: PropertyKey[]): boolean {
  const key = path.at(-1);
  const holder = path.slice(0, -1).reduce((value, step) => (value as Record<PropertyKey, unknown>)?.[step], input);
  if (key === undefined || typeof holder !== 'object' || holder === null) return false;
  const value: unknown = Reflect.get(holder, key);
  if (value === null) return Reflect.deleteProperty(holder, key);
  try {
    return typeof value === 'string' && Reflect.set(holder, key, JSON.parse(value));
  } catch {
    return false;
  }
}
