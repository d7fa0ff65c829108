import { isUtf8 } from 'node:buffer';
import { limitPassed } from '../files/blobs.js';
import { NEVER_LISTED, pathLimitPassed } from '../files/paths.js';
import type { ProjectFile, ProjectLink } from '../ports/sandbox.js';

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
    if (reason) throw new TemplateProblem(`${path} does not fit. ${reason} Make the template smaller.`);
  };
}
