/** The model's notes to itself, which it is shown with every prompt. */
export const MEMORY_FILE = '.mana/memory.md';

/** The user's standing instructions, which the model is shown with every prompt. */
export const INSTRUCTIONS_FILE = 'AGENTS.md';

/** Holds tool output that was too long for the model. It is not part of the project's source. */
export const OUTPUT_FOLDER = '.mana/output';

const ENV_FILE = /(?:^|\/)\.env(?:\.(?!(?:example|sample|template)$)[^/]+)?$/;
const LOCK_FILE = /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/;
const CODE = /\.(?:[cm]?[jt]sx?|s?css|less|html|vue|svelte|astro|mdx)$/;
const SETTINGS = /(?:^|\/)(?:\.[^/]+|(?:package|app|[jt]sconfig(?:\.\w+)?)\.json$)|^[^/]+\.md$/;

/** A file of variables, which may hold keys. One such as `.env.example` is meant to be shared, and is not. */
export function isEnvFile(path: string): boolean {
  return ENV_FILE.test(path);
}

export function isLockFile(path: string): boolean {
  return LOCK_FILE.test(path);
}

/** Code and settings, as against what a running app may save, such as an upload or a database. */
export function isSourceFile(path: string): boolean {
  return path.startsWith('src/') || CODE.test(path) || SETTINGS.test(path) || isLockFile(path);
}
