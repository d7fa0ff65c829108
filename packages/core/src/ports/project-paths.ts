/** The model's notes to itself, which it is shown with every prompt. */
export const MEMORY_FILE = '.mana/memory.md';

/** The flows that each check replays. */
export const FLOWS_FOLDER = '.mana/flows';

/** Names the app's folder, if that is not the project's root. */
export const APP_FOLDER_FILE = '.mana/app-folder';

/** The user's standing instructions, which the model is shown with every prompt. */
export const INSTRUCTIONS_FILE = 'AGENTS.md';

/** The web template's ready parts, from the app's folder. */
export const KIT_FOLDER = 'src/kit';

/** Introduces the kit to the model. Without it, a folder of that name is the app's own code. */
export const KIT_FILE: string = `${KIT_FOLDER}/KIT.md`;

/** A backend's schema, as files of SQL. */
export const MIGRATIONS_FOLDER = 'server/migrations';

/** A project that has this file has a backend. */
export const FIRST_MIGRATION: string = `${MIGRATIONS_FOLDER}/000_accounts.sql`;

/** Holds tool output that was too long for the model. It is not part of the project's source. */
export const OUTPUT_FOLDER = '.mana/output';

/** Folders that are no part of a project's files, at any depth. */
export const NEVER_LISTED: string[] = ['node_modules', '.git'];

const ENV_FILE =
  /(?:^|\/)(?:\.(?:env|dev\.vars)(?:[-_.~ ](?!(?:example|sample|template)$)[^/]*)?|[^/]+\.env|\.envrc)$/i;
const LOCK_FILE = /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/;
const CODE = /\.(?:[cm]?[jt]sx?|s?css|less|html|vue|svelte|astro|mdx|py|rb|php|go|rs|sh|sql|prisma|graphql)$/;
const SETTINGS =
  /(?:^|\/)(?:\.(?!data\/)[^/]+|(?:package|app|[jt]sconfig(?:\.\w+)?)\.json$)|^[^/]+\.(?:md|ya?ml|toml)$/;
const DATABASE = /\.(?:db|sqlite3?)(?:-wal|-journal)?$/;
const DATA = /(?:^|\/)(?:\.?data|db|uploads?|storage|media|files)\/|\.(?:csv|jsonl|ndjson)$|^[^/]+\.json$/;
/** Build output, dependencies, caches and logs. Hidden folders but `.data`, such as `.next`, never hold data files. */
const DISPOSABLE = /(?:^|\/)(?:dist|(?:web-)?build|out|target|coverage|vendor|venv|Pods|caches?|te?mp)\/|\.log$/;

const START_CONFIG =
  /^(?:[^/]+\.config\.\w+|\.\w+rc(?:\.\w+)?|app\.json|[jt]sconfig\.json|\.env(?:\.local|\.development(?:\.local)?)?)$/;
const OTHER_TOOLS = /^\.?(?:vite|vitest|jest|playwright|cypress|eslint|prettier|stylelint|commitlint|npm|nvm)(?:\.|rc)/;

export function isNeverStored(path: string): boolean {
  return path.split('/').some((name) => NEVER_LISTED.includes(name)) || `${path}/`.startsWith(`${OUTPUT_FOLDER}/`);
}

/** A file of variables, which may hold keys. One such as `.env.example` is meant to be shared, and is not. */
export function isEnvFile(path: string): boolean {
  return ENV_FILE.test(path);
}

/** The name of the flow that a file holds, if it is one. */
export function flowNameOf(path: string): string | undefined {
  return /^\.mana\/flows\/((?:[^./][^/]*\/)*[^./][^/]*)\.json$/.exec(path)?.[1];
}

/** Whether a verdict depends on it, as it does not on the model's notes. */
export function isCheckedFile(path: string): boolean {
  return !path.startsWith('.mana/') || flowNameOf(path) !== undefined;
}

/** A dev server reads such a file only when it starts. Vite watches its own config. */
export function isStartConfig(path: string): boolean {
  return START_CONFIG.test(path) && !OTHER_TOOLS.test(path);
}

export function isLockFile(path: string): boolean {
  return LOCK_FILE.test(path);
}

/** Whether it can hold JSX. */
export function isMarkupFile(path: string): boolean {
  return /\.(?:jsx?|tsx)$/.test(path);
}

export function isCodeFile(path: string): boolean {
  return (path.startsWith('src/') && !DATABASE.test(path)) || CODE.test(path);
}

/** Code and settings, as against what a running app may save. */
export function isSourceFile(path: string): boolean {
  return isCodeFile(path) || SETTINGS.test(path) || isLockFile(path) || isEnvFile(path);
}

/** Where apps usually keep what they save, such as uploads or a database. */
export function isDataFile(path: string): boolean {
  return (DATA.test(path) || DATABASE.test(path)) && !isSourceFile(path);
}

/** Data that nothing could make again, and so is stored even if it is ignored. */
export function isLastingData(path: string): boolean {
  return isDataFile(path) && !DISPOSABLE.test(path);
}
