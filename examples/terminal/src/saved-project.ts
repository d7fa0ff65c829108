import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Store, Template } from '@buildloop/core';
import { sqliteStore } from '@buildloop/store-sql';

export const SAMPLE_ID = 'sample';

const databaseOf = (root: string, projectId: string): string => join(root, 'stores', `${projectId}.db`);
const latestFile = (root: string): string => join(root, 'stores', 'latest');

/** A file for each project, since an engine resumes every cut-off run in its store, with whichever model it has. */
export function storeOf(root: string, projectId: string): Store {
  return sqliteStore(databaseOf(root, projectId));
}

export function newProjectId(prompt: string): string {
  const words = prompt
    .slice(0, 24)
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return [...(words ?? []), randomBytes(4).toString('hex')].join('-');
}

/** With no model, each version of a template has one project, which shows it as it is. */
export function starterIdOf({ id }: Template): string {
  return `starter-${id}`;
}

/** The real project that was used last, if it is still there. */
export async function latestProject(root: string): Promise<string | undefined> {
  const projectId = await readFile(latestFile(root), 'utf8').catch(() => undefined);
  return projectId && existsSync(databaseOf(root, projectId)) ? projectId : undefined;
}

export function markLatest(root: string, projectId: string): Promise<void> {
  return writeFile(latestFile(root), projectId);
}
