// Keeps the model from putting a secret where a browser or an export would get it.
import { posix } from 'node:path';
import { isEnvFile, isNeverStored } from '../ports/project-paths.js';
import type { Workspace, WorkspaceFiles } from '../ports/workspace.js';
import { isPublicName, variablesIn } from './env-files.js';
import { MASK, type Masked, type Secrets } from './secrets.js';

export function commandRefusal([first]: Masked[]): string | undefined {
  return first && `Not run: ${first.mask} stands for a secret. Use the variable "$${first.name}" in its place.`;
}

/** The workspace of a step whose calls have had `restored` put in their input. It judges each file as it is to be written. */
export function guardingSecrets(workspace: Workspace, secrets: Secrets, restored: Masked[]): Workspace {
  const write: WorkspaceFiles['write'] = async (given, content) => {
    const { files } = workspace;
    const text = typeof content === 'string' ? content : new TextDecoder().decode(content);
    if (secrets.mask(text).match(MASK) && !isNeverStored(posix.normalize(given))) {
      const path = await files.resolve(given);
      const before = new TextDecoder().decode(await files.read(path).catch(() => undefined));
      const why = refusal({ path, before, text }, secrets, restored);
      if (why) throw new Error(`${given} was not changed. ${why}`);
    }
    await files.write(given, content);
  };
  const files: WorkspaceFiles = {
    resolve: (path) => workspace.files.resolve(path),
    read: (path) => workspace.files.read(path),
    readMany: (paths, options) => workspace.files.readMany(paths, options),
    list: (under) => workspace.files.list(under),
    delete: (path) => workspace.files.delete(path),
    write,
  };
  return { ...workspace, files };
}

function refusal(
  { path, before, text }: Record<'path' | 'before' | 'text', string>,
  secrets: Secrets,
  restored: Masked[],
): string | undefined {
  const isEnv = isEnvFile(path) && !path.startsWith('public/');
  const exposedIn = (content: string): string =>
    isEnv
      ? variablesIn(content)
          .flatMap(([name, value]) => (isPublicName(name) ? value : []))
          .join('\n')
      : content;
  const [was, is] = [exposedIn(before), exposedIn(text)];
  // In an env file, renaming a variable is enough to expose its value.
  const suspects = isEnv ? secrets.masksIn(secrets.mask(is)).filter(({ name }) => !isPublicName(name)) : restored;
  const leaked = suspects.find(({ value }) => is.includes(value) && !was.includes(value));
  if (leaked) {
    const advice = `Write its name, or read process.env.${leaked.name} in code that runs on a server. Browser code must not have it.`;
    return `${leaked.mask} stands for a secret, and anyone who has this file or opens the app could read it. ${advice}`;
  }
  // As after a fork, which takes no keys.
  const unknown = text.match(MASK)?.find((mask) => !before.includes(mask) && secrets.masksIn(mask).length === 0);
  return unknown && `${unknown} stands for a value that this project does not have. Use its variable, or ask the user.`;
}
