import { isNeverStored } from '../ports/project-paths.js';

/** What an operating system leaves in a folder, and the caches of tools. */
const FOLDERS =
  /(?:^|\/)(?:__MACOSX|\.git|\.(?:next|nuxt|astro|svelte-kit|turbo|expo|venv|pnpm-store|parcel-cache))\//i;
const FILES = /(?:^|\/)(?:\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)$/i;

/** Whether an import leaves a path out. */
export function isClutter(path: string): boolean {
  return isNeverStored(path) || FOLDERS.test(path) || FILES.test(path);
}
