import { z } from 'zod';
import type { Device } from '../ports/app-browser.js';
import type { AppCheck } from '../ports/app-check.js';
import { checkInput } from '../protocol/errors.js';
import { hasMethod } from '../protocol/has-method.js';
import { nonBlank, sourceSchema, type TemplateSource } from '../templates/source.js';
import type { Tool } from '../tools/define-tool.js';
import { GENERAL_CHECKS } from './checks.js';
import { GENERAL_PROMPT } from './general-prompt.js';
import { npmCommands } from './npm-commands.js';

export type { TemplateSource };

/** All that differs from one kind of project to another. Commands run in Bash, in the project's folder. */
export interface ProjectType {
  /** What `send({ type })` takes. It is stored with each project, so keep it for as long as you keep those. */
  readonly name: string;
  readonly template: TemplateSource;
  /** The image that Docker and E2B start from, in place of their own. It must have Bash and Node 20 or later. */
  readonly image?: string;
  /** The system prompt. Default: one for any web project. */
  readonly prompt: string;
  /** Shown to the model with a project's first prompt. Default: `package.json` and `README.md`. */
  readonly keyFiles: readonly string[];
  /** Brings the installed dependencies in line with `package.json`. Default: `npm install`. */
  readonly installCommand: string;
  /** Serves the app on `$HOST` and `$PORT` until it is ended. Default: the `dev` script, or else the `start` script. */
  readonly devCommand: string;
  /** Adds the packages that follow it as arguments. Default: `npm install`. */
  addCommand(options: { dev: boolean }): string;
  /** Builds for production into `folder`, which is safe in a command. Default: the `build` script, which must fill `dist`. */
  buildCommand(folder: string): string;
  /** Added to the built-in tools. One that has the name of a built-in tool takes its place. */
  readonly tools: readonly Tool[];
  /** Run in order when the model says that it is done. Default: `modules`, `types`, `placeholders` and `page`. */
  readonly checks: readonly AppCheck[];
  /** The screen on which a browser shows the app. Default `desktop`. */
  readonly device: Device;
}

export type ProjectTypeDefinition = Pick<ProjectType, 'name' | 'template'> & Partial<ProjectType>;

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
 * Defines a kind of project, for the orchestrator's `projectTypes`. To build on another type, spread it.
 *
 * @example
 * defineProjectType({ ...webProject, name: 'shop', template: { git: 'https://example.com/shop.git', ref: 'v2' } });
 */
export function defineProjectType(definition: ProjectTypeDefinition): ProjectType {
  checkInput('defineProjectType()', definitionSchema, definition);
  const { name, template } = definition;
  const given = Object.fromEntries(Object.entries(definition).filter(([, value]) => value !== undefined));
  const defaults = {
    prompt: GENERAL_PROMPT,
    keyFiles: ['package.json', 'README.md'],
    tools: [],
    checks: GENERAL_CHECKS,
    device: 'desktop' as const,
  };
  return Object.freeze({ name, template, ...defaults, ...npmCommands, ...given });
}
