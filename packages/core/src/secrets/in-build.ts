// Keeps secrets out of what is built.
import type { Blobs } from '../files/blobs.js';
import { isEnvFile } from '../ports/project-paths.js';
import type { ProjectFile } from '../ports/sandbox.js';
import type { FileVersion } from '../protocol/events.js';
import { isPublicName, privateValuesIn } from './env-files.js';
import { Secrets } from './secrets.js';

type Variable = [name: string, value: string];

/** Settings that reach an app as secrets do, and that a page may well show. So may an email address or a bare origin. */
const SETTING = /^(?:NODE_ENV|EMAIL_FROM|COMMENT_\d+)$/;
const ADDRESS = /^(?:https?:\/\/[\w.-]+(?::\d+)?\/?|[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]+)$/i;
const ESCAPED = [/[\\']/g, /[\\`]|\$(?=\{)/g];
/** No visitor gets the server's code, and its packages hold many short values, such as `us-east-1`. */
const MIN_CHARS_IN_SERVER = 16;

/** The values in a project's env files that may be keys. */
export async function privateVariablesOf(tree: Iterable<[string, FileVersion]>, blobs: Blobs): Promise<Variable[]> {
  const variables: Variable[] = [];
  for await (const batch of blobs.load([...tree].filter(([path, { link }]) => !link && isEnvFile(path))))
    variables.push(...batch.flatMap(({ bytes }) => privateValuesIn(bytes)));
  return variables;
}

/** Several may have one name, as in `.env` and `.env.production`. */
export function secretsFrom(variables: Variable[]): Secrets {
  const env = new Map<string, string>();
  for (const [name, value] of variables) env.set(env.has(name) ? `${name}:${env.size}` : name, value);
  return new Secrets(Object.fromEntries(env));
}

function worthFinding(given: Variable[]): Variable[] {
  return (
    given
      .filter(([name, value]) => !SETTING.test(name) && !ADDRESS.test(value))
      // A minifier picks the kind of quote.
      .flatMap(([name, value]) =>
        [value, ...ESCAPED.map((marks) => value.replace(marks, '\\$&'))].map((form): Variable => [name, form]),
      )
  );
}

/** For code that no visitor gets. */
export function secretsInCode(given: Variable[]): Secrets {
  return secretsFrom(worthFinding(given).filter(([, value]) => value.length >= MIN_CHARS_IN_SERVER));
}

/** Says which built file holds one of these values, if any does. */
export function leakIn(build: { pages: ProjectFile[]; server?: ProjectFile[] }, given: Variable[]): string | undefined {
  const ownCode = build.server?.filter(({ path }) => !path.startsWith('node_modules/')) ?? [];
  const searches = [
    { files: build.pages, secrets: secretsFrom(worthFinding(given)) },
    { files: ownCode, secrets: secretsInCode(given) },
  ];
  for (const { files, secrets } of searches) {
    for (const { path, bytes } of secrets.masksAnything ? files : []) {
      const name = secrets.nameIn(new TextDecoder().decode(bytes));
      if (!name) continue;
      const advice = isPublicName(name)
        ? 'If it is meant for everyone, move it from the secrets to .env. If not, the page must not use it.'
        : `Only the server may have it, as process.env.${name}. A value that is meant for everyone belongs in .env alone, under a name such as VITE_MAPS_KEY.`;
      return `The built file ${path} holds the value of the secret ${name}. ${advice}`;
    }
  }
  return undefined;
}
