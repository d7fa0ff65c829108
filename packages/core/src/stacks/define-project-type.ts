import { z } from 'zod';
import { checkInput } from '../protocol/errors.js';
import { hasMethod } from '../protocol/has-method.js';
import { nonBlank, sourceSchema } from '../templates/source.js';
import { GENERAL_PROMPT } from './general-prompt.js';
import type { ProjectType } from './project-type.js';
import { ANY_SCRIPT } from './script/stack.js';
import { standard } from './stack.js';

/** The argument of `defineProjectType()`. Only `name` and `template` are required. */
export type ProjectTypeDefinition = Pick<ProjectType, 'name' | 'template'> & Partial<ProjectType>;

const ANY_PROJECT = standard(ANY_SCRIPT);

const command = z.custom((value) => typeof value === 'function', 'must be a function that returns a command');

const definitionSchema = z
  .strictObject({
    name: z.string().regex(/^[\w.-]{1,100}$/, 'must be up to 100 letters, digits, dots, hyphens and underscores'),
    template: sourceSchema,
    image: z.string().regex(/^\w[\w./:@-]*$/, 'must be the name of an image, such as node:24'),
    prompt: z.string(),
    keyFiles: z.array(z.string()),
    installCommand: nonBlank,
    devCommand: nonBlank,
    addCommand: command,
    buildCommand: command,
    tools: z.array(hasMethod('bind', 'a tool from defineTool()')),
    checks: z.array(hasMethod('run', 'an object with a name and a run() method')),
    device: z.enum(['desktop', 'phone']),
  })
  .partial()
  .required({ name: true, template: true });

/**
 * Defines a project type for the orchestrator's `projectTypes` option. To extend another type, spread that type into
 * the definition. Throws `invalid_input` if the definition is invalid.
 *
 * @example
 * ```ts
 * import { defineProjectType, Orchestrator, webProject } from '@buildloop/core';
 *
 * const template = { git: 'https://example.com/shop.git', ref: 'v2' };
 * const shop = defineProjectType({ ...webProject, name: 'shop', template });
 * const builder = new Orchestrator({ models, sandbox, projectTypes: [shop] });
 * ```
 */
export function defineProjectType(definition: ProjectTypeDefinition): ProjectType {
  checkInput('defineProjectType()', definitionSchema, definition);
  const { name, template } = definition;
  const given = Object.fromEntries(Object.entries(definition).filter(([, value]) => value !== undefined));
  const defaults = {
    prompt: GENERAL_PROMPT,
    keyFiles: ['README.md'],
    tools: [],
    device: 'desktop' as const,
  };
  return Object.freeze({ name, template, ...defaults, ...ANY_PROJECT, ...given });
}
