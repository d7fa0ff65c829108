import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { defineProjectType, mobileProject, type ProjectType, webProject } from '@buildloop/core';

/** The options that belong to a project, and so come back when it is reopened. */
export interface Setup {
  sandbox?: 'local' | 'docker' | 'e2b';
  image?: string;
  installNetwork?: string;
  type?: 'web' | 'mobile';
  template?: string;
  ref?: string;
}

const fileOf = (root: string, projectId: string): string => join(root, 'stores', `${projectId}.json`);

/** What the project was last started with, and on top of that what was given now. */
export async function setupOf(root: string, projectId: string, given: Setup): Promise<Setup> {
  const saved: Setup = JSON.parse(await readFile(fileOf(root, projectId), 'utf8').catch(() => '{}'));
  return { ...saved, ...given };
}

/** A token in the template's URL is left out. A reopened project makes do with the cached copy. */
export async function saveSetup(root: string, projectId: string, setup: Setup): Promise<void> {
  await mkdir(dirname(fileOf(root, projectId)), { recursive: true, mode: 0o700 });
  await writeFile(fileOf(root, projectId), JSON.stringify({ ...setup, template: withoutCredentials(setup.template) }));
}

function withoutCredentials(url: string | undefined): string | undefined {
  return url?.replace(/^(https?:\/\/)[^/]*@/i, '$1');
}

/** A template alone gets the defaults, which suit most npm projects. With `--type`, it gets that type's prompt and commands. */
export function projectTypeOf({ type, template, ref }: Setup): ProjectType {
  const builtIn = type && { web: webProject, mobile: mobileProject }[type];
  if (template === undefined) return builtIn ?? webProject;
  return defineProjectType({ name: 'custom', ...builtIn, template: { git: template, ref } });
}
