import { z } from 'zod';

/** What is read of a `package.json`. */
export interface Manifest {
  name?: string;
  scripts: Record<string, string>;
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
  packageManager?: string;
  hasWorkspaces: boolean;
  /** It says nothing of what the project is, as `{}` does. */
  isBlank: boolean;
}

const texts = z
  .record(z.string(), z.unknown())
  .catch({})
  .transform((all) =>
    Object.fromEntries(
      Object.entries(all).flatMap(([key, value]) => (typeof value === 'string' ? [[key, value]] : [])),
    ),
  );
const text = z.string().optional().catch(undefined);
const manifestSchema = z.looseObject({
  name: text,
  packageManager: text,
  scripts: texts,
  dependencies: texts,
  devDependencies: texts,
});
const SAYS_NOTHING = ['name', 'version', 'private', 'type'];

/** Throws if it is not a JSON object. */
export function parseManifest(bytes: Uint8Array): Manifest {
  const given = JSON.parse(new TextDecoder().decode(bytes));
  const { name, scripts, dependencies, devDependencies, packageManager, workspaces } = manifestSchema.parse(given);
  const isBlank = Object.keys(given).every((field) => SAYS_NOTHING.includes(field));
  return { name, scripts, dependencies, devDependencies, packageManager, hasWorkspaces: Boolean(workspaces), isBlank };
}

/** One that is missing or cannot be read says nothing. */
export function manifestIn(bytes: Uint8Array | undefined): Manifest {
  try {
    return parseManifest(bytes ?? Buffer.from('{}'));
  } catch {
    return manifestIn(undefined);
  }
}

export function rangeOf({ dependencies, devDependencies }: Manifest, name: string): string | undefined {
  return dependencies[name] ?? devDependencies[name];
}

/** Nothing, if the package is not listed, or its range names no version, as `latest` does. */
export function majorOf(manifest: Manifest, name: string): number | undefined {
  const [, major] = /^[\s^~>=v]*(\d+)/.exec(rangeOf(manifest, name) ?? '') ?? [];
  return major === undefined ? undefined : Number(major);
}
