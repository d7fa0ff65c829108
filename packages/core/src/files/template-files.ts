import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { NEVER_LISTED } from '../ports/project-paths.js';
import type { ProjectFile, ProjectLink, Template } from '../ports/sandbox.js';
import { limitPassed } from './blobs.js';
import { pathLimitPassed } from './paths.js';

export interface TemplateFiles {
  files: Required<ProjectFile>[];
  links: ProjectLink[];
}

/** What is wrong with a template, in sentences for its author. */
export class TemplateProblem extends Error {}

/** In any case of letters, since on macOS `.GIT` is `.git`. */
export function isLeftOut(name: string): boolean {
  return NEVER_LISTED.includes(name.toLowerCase());
}

/** A path or a link's target. Decoding one that is not UTF-8 would give another. */
export function decodeName(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  throw new TemplateProblem(`The name ${bytes.toString()} is not valid UTF-8. Rename it.`);
}

/** Call it with each file before reading that. It throws at the first that a project could not store. */
export function sizeCounter(): (path: string, size: number) => void {
  const totals = { bytes: 0, files: 0 };
  return (path, size) => {
    totals.bytes += size;
    totals.files++;
    const reason = pathLimitPassed(path) ?? limitPassed(size, totals);
    if (reason) throw new TemplateProblem(`${path} does not fit. ${reason}`);
  };
}

/** An id that differs whenever the template does. It starts with a trace of the type's name, for people to know it by. */
export function templateId(typeName: string, { files, links, installCommand, image }: Omit<Template, 'id'>): string {
  const listed = files.map(({ path, mode, bytes }) => [path, mode, bytes.length]);
  const hash = createHash('sha256').update(JSON.stringify([installCommand, image, listed, links]));
  for (const { bytes } of files) hash.update(bytes);
  const label = typeName.toLowerCase().replace(/[^a-z0-9]/g, '');
  return `${label.slice(0, 20) || 'template'}-${hash.digest('hex').slice(0, 16)}`;
}
