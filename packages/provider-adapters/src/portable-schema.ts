import { unescape as unescapeUrl } from 'node:querystring';
import { isObject } from './options.js';

type Schema = Record<string, unknown>;

/** Written out, references can make a small schema vast. It may grow to the larger of these. */
const SIZE = { chars: 16_000, growth: 4 };
/** A deeper part is sent as open. */
const MAX_DEPTH = 32;

/** Servers refuse these, or build a grammar too large to use. The model reads them in the description instead. */
const SAID_IN_WORDS = [
  ...['format', 'pattern', 'minLength', 'maxLength'],
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
  ...['minItems', 'maxItems', 'uniqueItems', 'minProperties', 'maxProperties', 'default'],
];

// A project's tools never change, and each turn sends them all.
const converted = new WeakMap<Schema, Schema>();

/**
 * A tool's schema in the keywords that every server takes: `type`, `description`, `enum`, `properties`, `required`,
 * `additionalProperties`, `items` and, below the top, `anyOf`. It allows all that the original does, since some servers
 * hold the model to it. The original still checks the input.
 */
export function portableSchema(schema: Schema): Schema {
  const portable = converted.get(schema) ?? asOneObject(deepestThatFits(schema));
  converted.set(schema, portable);
  return portable;
}

/** Follows references one level further at a time, so that what is left open is the deepest part of every field. */
function deepestThatFits(schema: Schema): Schema {
  const maxChars = Math.max(SIZE.chars, JSON.stringify(schema).length * SIZE.growth);
  let best: Schema | undefined;
  for (let levels = 0; ; levels++) {
    const simplifier = new Simplifier(schema, maxChars);
    const simple = simplifier.simplify(schema, [schema], levels);
    if (best && (simplifier.isTooLarge || JSON.stringify(simple).length > maxChars)) return best;
    if (!simplifier.hasMoreLevels) return simple;
    best = simple;
  }
}

class Simplifier {
  hasMoreLevels = false;
  private readonly root: Schema;
  /** Each part takes a character at least, so this bounds the work. */
  private partsLeft: number;

  constructor(root: Schema, maxParts: number) {
    this.root = root;
    this.partsLeft = maxParts;
  }

  get isTooLarge(): boolean {
    return this.partsLeft < 0;
  }

  /** `path` holds the schemas that lead to this one, itself included. `levels` is how many references may follow. */
  simplify(schema: Schema, path: Schema[], levels: number): Schema {
    const childAt = (given: unknown, levelsLeft: number): Schema => {
      if (!isObject(given) || --this.partsLeft < 0) return {};
      const isCutOff = path.includes(given) || path.length >= MAX_DEPTH;
      this.hasMoreLevels ||= levelsLeft < 0 && !isCutOff;
      if (!isCutOff && levelsLeft >= 0) return this.simplify(given, [...path, given], levelsLeft);
      return given.type === 'object' ? { type: 'object' } : {};
    };
    const child = (given: unknown): Schema => childAt(given, levels);
    const choices = [schema.anyOf, schema.oneOf].filter(Array.isArray).map((options) => either(options.map(child)));
    const referred = schema.$ref ? [childAt(this.resolve(String(schema.$ref)), levels - 1)] : [];
    return [...listOf(schema.allOf).map(child), ...referred, ...choices].reduce(both, ownKeywords(schema, child));
  }

  /** Follows a JSON Pointer such as `#/$defs/Row`. Any other reference gives nothing. */
  private resolve(reference: string): unknown {
    const pointer = unescapeUrl(reference);
    const [start, ...steps] = pointer.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
    return start === '#' ? steps.reduce<unknown>((at, step) => Object(at)[step], this.root) : undefined;
  }
}

/** The portable form of what a schema says by itself, without its references and combinations. */
function ownKeywords(schema: Schema, child: (given: unknown) => Schema): Schema {
  const { properties, required, additionalProperties, patternProperties } = schema;
  const values = 'const' in schema ? [schema.const] : schema.enum;
  const ofType = (type: unknown): Schema => {
    const fitting = listOf(values).filter((value) => type === undefined || hasType(value, type));
    const own: Schema = { type, enum: fitting.length > 0 && type !== 'null' ? fitting : undefined };
    if (type === 'array') {
      const { prefixItems, items, additionalItems } = schema;
      own.items = either([prefixItems, items, additionalItems].flat().filter(Boolean).map(child));
    }
    if (type === 'object' || type === undefined) {
      const fields = Object.entries(isObject(properties) ? properties : {});
      own.properties = properties && Object.fromEntries(fields.map(([name, field]) => [name, child(field)]));
      own.required = Array.isArray(required) && required.length > 0 ? required : undefined;
      const others = isObject(additionalProperties) ? child(additionalProperties) : additionalProperties;
      own.additionalProperties = patternProperties ? true : others;
    }
    return defined(own);
  };
  const implied = properties ? 'object' : values && listOf(values).every(isText) ? 'string' : undefined;
  const types = [schema.type ?? implied, ...(schema.nullable === true ? ['null'] : [])].flat();
  return defined({ ...either(types.map(ofType)), description: describe(schema) });
}

function describe(schema: Schema): string | undefined {
  // zod bounds every integer by the safe ones, and that a text must not be blank goes without saying.
  const limits = SAID_IN_WORDS.filter((keyword) => keyword in schema)
    .filter((keyword) => Math.abs(Number(schema[keyword])) !== Number.MAX_SAFE_INTEGER)
    .filter((keyword) => !(keyword === 'pattern' && (schema.format || schema.pattern === '\\S')))
    .filter((keyword) => !(keyword === 'minLength' && schema.minLength === 1))
    .map((keyword) => `${keyword}: ${JSON.stringify(schema[keyword])}`);
  // A title is all that tells what a bare value means.
  const meaning = schema.description ?? ('const' in schema ? schema.title : undefined);
  return sentences(meaning, limits.length > 0 && `(${limits.join(', ')})`);
}

/** What allows any of these. */
function either(schemas: Schema[]): Schema {
  const options = schemas.flatMap((schema) => (schema.anyOf && !schema.description ? optionsOf(schema) : [schema]));
  const distinct = [...new Map(options.map((option) => [JSON.stringify(option), option])).values()];
  return distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? {});
}

/**
 * What allows all that both allow. Nothing may stand beside an `anyOf`, so a small schema goes into each option. With any
 * other that would multiply the size, so the options are merged instead.
 */
function both(first: Schema, second: Schema): Schema {
  const description = sentences(first.description, second.description);
  const [a, b] = [first, second].map((schema) => defined({ ...schema, description: undefined })) as [Schema, Schema];
  const isLarge = ({ anyOf, properties, items, additionalProperties }: Schema): unknown =>
    anyOf ?? properties ?? items ?? isObject(additionalProperties);
  if ((a.anyOf && isLarge(b)) || (b.anyOf && isLarge(a))) return both({ ...merged(a), description }, merged(b));
  if (a.anyOf || b.anyOf) {
    const options = a.anyOf ? optionsOf(a).map((each) => both(each, b)) : optionsOf(b).map((each) => both(a, each));
    return defined({ ...either(options), description });
  }
  const fields = new Map(Object.entries(fieldsOf(a)));
  for (const [name, field] of Object.entries(fieldsOf(b))) fields.set(name, both(fields.get(name) ?? {}, field));
  const required = [...new Set([...listOf(a.required), ...listOf(b.required)])];
  return defined({
    ...a,
    ...b,
    properties: a.properties || b.properties ? Object.fromEntries(fields) : undefined,
    required: required.length > 0 ? required : undefined,
    description,
  });
}

/** Without its choice: one object with the fields of all the options, or else an open schema. */
function merged(schema: Schema): Schema {
  if (!schema.anyOf) return schema;
  const options = leavesOf(schema);
  if (!options.every(mayBeObject)) return {};
  const { type: _object, ...fields } = asOneObject(schema);
  return options.every(({ type }) => type) ? { type: 'object', ...fields } : fields;
}

/** OpenAI and Anthropic take only a plain object at the top, so a choice there is told in words. */
function asOneObject(schema: Schema): Schema {
  if (!schema.anyOf) return { ...schema, type: 'object', properties: fieldsOf(schema) };
  const options = leavesOf(schema).filter(mayBeObject);
  const forms = options.map((option) => {
    const needed = listOf(option.required).map((name) => {
      const values = listOf(fieldsOf(option)[String(name)]?.enum);
      return values.length === 1 ? `${name}: ${JSON.stringify(values[0])}` : name;
    });
    return `{ ${needed.join(', ')} }`;
  });
  const choice = new Set(forms).size > 1 && `It needs the fields of one of these: ${forms.join(', ')}.`;
  return defined({ ...withAllFields(options), description: sentences(schema.description, choice) });
}

function withAllFields(options: Schema[]): Schema {
  const kinds = new Map<string, Schema[]>();
  for (const [name, field] of options.flatMap((option) => Object.entries(fieldsOf(option)))) {
    kinds.set(name, [...(kinds.get(name) ?? []), field]);
  }
  const required = listOf(options[0]?.required).filter((name) =>
    options.every((option) => listOf(option.required).includes(name)),
  );
  return defined({
    type: 'object',
    properties: Object.fromEntries([...kinds].map(([name, fields]) => [name, either(fields)])),
    required: required.length > 0 ? required : undefined,
    additionalProperties: options.some((option) => option.additionalProperties) || undefined,
  });
}

const isText = (value: unknown): boolean => typeof value === 'string';
const hasType = (value: unknown, type: unknown): boolean =>
  type === (Array.isArray(value) ? 'array' : typeof value) || (type === 'integer' && Number.isInteger(value));
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const optionsOf = (schema: Schema): Schema[] => schema.anyOf as Schema[];
const leavesOf = (schema: Schema): Schema[] => (schema.anyOf ? optionsOf(schema).flatMap(leavesOf) : [schema]);
const fieldsOf = (schema: Schema): Record<string, Schema> => (schema.properties ?? {}) as Record<string, Schema>;
const mayBeObject = ({ type = 'object' }: Schema): boolean => type === 'object';
const sentences = (...texts: unknown[]): string | undefined =>
  [...new Set(texts)].filter(isText).join(' ') || undefined;
const defined = (schema: Schema): Schema =>
  Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
