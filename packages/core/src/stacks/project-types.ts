import { givenSource } from '../files/source.js';
import { templateId } from '../files/template-files.js';
import type { Template } from '../ports/sandbox.js';
import { BuildloopError } from '../protocol/errors.js';
import { folderTemplate } from '../templates/folder-template.js';
import { gitTemplate, type LoadTemplateOptions } from '../templates/git-template.js';
import { byPath } from '../text/by-path.js';
import { checkApp } from '../tools/builtin/check-app.js';
import { builtinTools } from '../tools/builtin/index.js';
import { requestSecret } from '../tools/builtin/request-secret.js';
import type { Tool } from '../tools/define-tool.js';
import { ToolRegistry, type ToolSet } from '../tools/tool-registry.js';
import { defineProjectType, type ProjectTypeDefinition } from './define-project-type.js';
import { mobileProject } from './expo/mobile-project.js';
import { profileOf } from './profile.js';
import type { ProjectType } from './project-type.js';
import { stackOf } from './stack.js';
import { backendTools } from './vite/backend/tools.js';
import { webProject } from './vite/web-project.js';

const BUILT_IN = [webProject, mobileProject];

interface ProjectTypesOptions {
  projectTypes?: readonly ProjectTypeDefinition[];
  tools?: readonly Tool[] | ToolSet;
  templateCache?: string;
  /** `false` takes every type's checks away. */
  checks?: boolean;
  browserTools?: readonly Tool[];
  databases?: unknown;
  saveSecret?: unknown;
}

/** The project types that one orchestrator knows. */
export class ProjectTypes {
  private readonly known = new Map<string, { type: ProjectType; tools: ToolSet }>();
  private readonly templateCache?: string;

  constructor(options: ProjectTypesOptions) {
    const { projectTypes = [], tools = [], templateCache, checks = true } = options;
    const given = projectTypes.map(defineProjectType);
    const twin = given.find(({ name }, index) => given.findIndex((other) => other.name === name) !== index);
    if (twin) throw new BuildloopError('invalid_input', `Two project types are named "${twin.name}". Rename one.`);
    for (const defined of [...BUILT_IN, ...given]) {
      const type = checks ? defined : { ...defined, checks: [] };
      this.known.set(type.name, { type, tools: 'execute' in tools ? tools : registryFor(type, options, tools) });
    }
    this.templateCache = templateCache;
  }

  has(name: string): boolean {
    return this.known.has(name);
  }

  named(name = 'web'): ProjectType {
    return this.find(name).type;
  }

  toolsOf(name: string): ToolSet {
    return this.find(name).tools;
  }

  templateOf(name: string, options: Omit<LoadTemplateOptions, 'templateCache'>): Promise<Template> {
    return loadTemplate(this.named(name), { ...options, templateCache: this.templateCache });
  }

  private find(name: string): { type: ProjectType; tools: ToolSet } {
    const found = this.known.get(name);
    if (found) return found;
    const advice = `Use one of: ${[...this.known.keys()].join(', ')}, or add it to the projectTypes option.`;
    throw new BuildloopError('invalid_input', `There is no project type "${name}". ${advice}`);
  }
}

function registryFor(
  { tools: own, checks, devCommand, device }: ProjectType,
  { browserTools = [], databases, saveSecret }: ProjectTypesOptions,
  added: readonly Tool[],
): ToolRegistry {
  const standard = [
    ...builtinTools.filter((tool) => tool !== checkApp || checks.length > 0),
    ...browserTools,
    // That command is what serves a backend.
    ...(databases && devCommand === webProject.devCommand ? backendTools : []),
    // A phone app has no server to keep one.
    ...(saveSecret && device !== 'phone' ? [requestSecret] : []),
  ];
  const kept = standard.filter(({ spec }) => !own.some((tool) => tool.spec.name === spec.name));
  return new ToolRegistry([...kept, ...own, ...added]);
}

/**
 * Loads a project type's template in the form that `SandboxProvider.create()` takes. Throws `template_failed` if the
 * template cannot be read or fetched.
 *
 * @example
 * ```ts
 * import { loadTemplate, webProject } from '@buildloop/core';
 *
 * const template = await loadTemplate(webProject);
 * console.log(template.id, template.files.length);
 * ```
 */
export async function loadTemplate(type: ProjectType, options: LoadTemplateOptions = {}): Promise<Template> {
  // A type may have been written out by hand, and its address and ref go to git.
  const defined = defineProjectType(type);
  const { name, image, template: source } = defined;
  options.signal?.throwIfAborted();
  const { files, links } = await ('git' in source
    ? gitTemplate(source, options)
    : folderTemplate(source.folder, options.signal));

  const stack = stackOf(defined, await profileOf(givenSource(files)));
  const installCommand = source.installCommand ?? stack.shellSetup + stack.installCommand;
  const template = { files: files.toSorted(byPath), links: links.toSorted(byPath), installCommand, image };
  return { id: templateId(name, template), ...template };
}
