import { type OutputUnit, Validator } from '@cfworker/json-schema';
import type { InputCheck, InputIssue } from './outside-tool.js';

/** These say only that something inside failed, and what did follows them. */
const CONTAINERS = new Set(['properties', 'patternProperties', 'items', 'prefixItems', 'allOf', '$ref', 'false']);

/**
 * Checks input against a JSON Schema, with a validator that generates no code from it. A schema that the validator
 * cannot follow, such as one with Python's regular expressions, leaves the check to the tool.
 */
export function jsonSchemaCheck(schema: Record<string, unknown>): InputCheck {
  const draft = /draft-0?4/.test(String(schema.$schema)) ? '4' : '2020-12';
  let validator: Validator | undefined;
  return async (value) => {
    try {
      // A copy, because the validator marks up the schema that it is given.
      validator ??= new Validator(JSON.parse(JSON.stringify(schema)), draft, false);
      const { valid, errors } = validator.validate(value);
      return valid ? { value } : { issues: causes(errors).map(issueOf) };
    } catch {
      return { value };
    }
  };
}

function causes(errors: OutputUnit[]): OutputUnit[] {
  const specific = errors.filter(({ keyword }) => !CONTAINERS.has(keyword));
  // The validator also counts a known field that failed as an additional one.
  const isEcho = ({ keyword, instanceLocation, error }: OutputUnit): boolean =>
    keyword === 'additionalProperties' &&
    specific.some((other) => {
      const [field] = pathOf(other.instanceLocation).slice(pathOf(instanceLocation).length);
      return other.instanceLocation.startsWith(`${instanceLocation}/`) && error.includes(`"${field}"`);
    });
  const found = specific.filter((unit) => !isEcho(unit));
  return found.length > 0 ? found : errors;
}

function issueOf({ instanceLocation, error, keyword }: OutputUnit): InputIssue {
  return { path: pathOf(instanceLocation), message: error, isAboutType: keyword === 'type' };
}

/** From a JSON Pointer in a URI fragment, such as `#/rows/0`. */
function pathOf(location: string): string[] {
  return location
    .split('/')
    .slice(1)
    .map((step) => decodeURI(step).replaceAll('~1', '/').replaceAll('~0', '~'));
}
