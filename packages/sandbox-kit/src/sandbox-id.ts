import { randomBytes } from 'node:crypto';

export const SANDBOX_ID: RegExp = /^[a-z0-9-]+$/;

/** A project's id is any text, so only a trace of it goes into the sandbox's name, for people to know it by. */
export function sandboxIdFor(projectId: string): string {
  const words = projectId
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .slice(0, 40)
    .match(/[a-z0-9]+/g);
  return [...(words ?? []), randomBytes(6).toString('hex')].join('-');
}
