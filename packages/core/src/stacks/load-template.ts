import type { Template } from '../ports/sandbox.js';
import { folderTemplate } from '../templates/folder-template.js';
import { gitTemplate, type LoadTemplateOptions } from '../templates/git-template.js';
import { templateId } from '../templates/template-id.js';
import { byPath } from '../text/by-path.js';
import { defineProjectType } from './define-project-type.js';
import type { ProjectType } from './project-type.js';

export type { LoadTemplateOptions };

/** A project type's template, as a sandbox provider takes it. Throws `template_failed` if it cannot be had. */
export async function loadTemplate(type: ProjectType, options: LoadTemplateOptions = {}): Promise<Template> {
  // A type may have been written out by hand, and its address and ref go to git.
  const { name, image, template: source, installCommand: ofType } = defineProjectType(type);
  options.signal?.throwIfAborted();
  const { files, links } = await ('git' in source
    ? gitTemplate(source, options)
    : folderTemplate(source.folder, options.signal));

  const installCommand = source.installCommand ?? ofType;
  const template = { files: files.toSorted(byPath), links: links.toSorted(byPath), installCommand, image };
  return { id: templateId(name, template), ...template };
}
