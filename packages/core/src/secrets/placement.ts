import type { ToolSpec } from '../ports/model.js';
import { isEnvFile } from '../ports/project-paths.js';
import type { WorkspaceFiles } from '../ports/workspace.js';
import type { ToolCall } from '../protocol/messages.js';
import { isPublicName, variablesIn } from './env-files.js';
import type { Secrets } from './secrets.js';

/** Why a call must not run, if it would put a secret where it is not already, other than in an env file. */
export async function misplacedSecret(
  { input }: ToolCall,
  spec: ToolSpec | undefined,
  secrets: Secrets,
  files: WorkspaceFiles,
  spelledOut: string[] = [],
): Promise<string | undefined> {
  const { takesSecrets, runs, edits, replaces = edits ?? spec?.streamsFile?.path } = spec?.effects ?? {};
  if (!takesSecrets || !secrets.masksAnything || !(runs || replaces)) return undefined;
  const { [replaces ?? '']: given, ...rest } = input;
  const masks = secrets.masksIn(JSON.stringify(rest)).filter(({ mask }) => !spelledOut.includes(mask));
  if (masks.length === 0) return undefined;
  if (runs)
    return `Not run: ${masks[0]?.mask} stands for a secret. Use the variable "$${masks[0]?.name}" in its place.`;

  const path = await files.resolve(String(given)).catch(() => '');
  const before = new TextDecoder().decode(await files.read(path).catch(() => undefined));
  const publicValues = (text: string): string =>
    variablesIn(text)
      .flatMap(([name, value]) => (isPublicName(name) ? value : []))
      .join('\n');
  const texts = Object.values(rest).filter((value) => typeof value === 'string');
  const isSafe = ({ mask, name, value }: (typeof masks)[number]): boolean =>
    isEnvFile(path) && !path.startsWith('public/')
      ? isPublicName(name) || !texts.map(publicValues).join().includes(mask) || publicValues(before).includes(value)
      : before.includes(value);
  const { mask, name } = masks.find((found) => !isSafe(found)) ?? {};
  return (
    mask &&
    `Not run: ${mask} stands for a secret, and anyone who has this file or opens the app could read it. Write its name, ` +
      `or read process.env.${name} in code that runs on a server. Browser code must not have it.`
  );
}
