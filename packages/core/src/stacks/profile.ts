// What a project's own files say of it: where its app is, its framework, and its package manager.
import { posix } from 'node:path';
import { foldersAbove } from '../files/paths.js';
import type { Source } from '../files/source.js';
import { APP_FOLDER_FILE, isLockFile } from '../ports/project-paths.js';
import { type Manifest, manifestIn, parseManifest, rangeOf } from './manifest.js';
import { type Layout, packageManagerOf } from './package-manager.js';

export type Framework = 'vite' | 'next' | 'expo' | 'astro' | 'other';

export interface Profile extends Layout {
  /** The app's. */
  manifest: Manifest;
  framework: Framework;
  /** The script that serves it. */
  script?: { name: string; command: string };
  /** Set if the workspace's own `dev` script starts several of its packages, such as the app's API. */
  startsWithOthers: boolean;
  /** The files that decide what is installed. */
  installInputs: string[];
  /** Whether the app's folder has a file. */
  has(path: string): boolean;
}

/** Whether a profile can depend on a file's content. It can depend on whether any other is there. */
export function isReadForProfile(path: string): boolean {
  return path === APP_FOLDER_FILE || posix.basename(path) === 'package.json';
}

/** Gives nothing if the app has no `package.json` that can be read. */
export async function profileOf(source: Source): Promise<Profile | undefined> {
  const chosen = new TextDecoder().decode(await source.read(APP_FOLDER_FILE)).trim();
  return profileAt(source, source.paths.has(`${chosen}/package.json`) ? chosen : '.').catch((error: unknown) => {
    if (error instanceof UnreadableManifest) return undefined;
    throw error;
  });
}

export function runsSeveral(command: string): boolean {
  return /\b(?:concurrently|npm-run-all|run-p|turbo)\b|\s--(?:parallel|recursive)\b|\bpnpm -r\b|(?<![&>])&(?![&>])/.test(
    command,
  );
}

/** As a library's `dev` script does, which serves nothing. */
export function onlyCompiles(command: string): boolean {
  const isCompiler = /^(?:tsc|tsup|tsdown|unbuild|esbuild|babel|swc|vite build)(?:\s[^&]*)?$/.test(command);
  return isCompiler && !/\s--(?:serve|onSuccess)/.test(command);
}

export class UnreadableManifest extends Error {}

/** Of the app in one folder. */
export async function profileAt(source: Source, folder: string): Promise<Profile> {
  const { paths } = source;
  const path = posix.join(folder, 'package.json');
  const bytes = await source.read(path);
  let manifest: Manifest;
  try {
    manifest = parseManifest(bytes ?? Buffer.from(''));
  } catch (error) {
    throw new UnreadableManifest(
      `${path} is not a valid JSON object.${error instanceof SyntaxError ? ` ${error.message}` : ''}`,
    );
  }

  const workspace = await workspaceOf(source, folder, manifest);
  const root = workspace?.folder ?? folder;
  const isInput = (each: string): boolean =>
    /(?:^|\/)(?:package\.json|pnpm-workspace\.yaml)$/.test(each) && (root === '.' || each.startsWith(`${root}/`));
  const names = ['dev', 'start'].filter((each) => manifest.scripts[each]);
  const name = names.find((each) => !onlyCompiles(manifest.scripts[each] as string)) ?? names[0];
  const script = name ? { name, command: manifest.scripts[name] as string } : undefined;
  return {
    ...{ folder, root, manifest, script },
    manager: await packageManagerOf(source, root, workspace?.manifest ?? manifest),
    startsWithOthers: folder !== root && runsSeveral(workspace?.manifest.scripts.dev ?? ''),
    framework: frameworkOf(manifest, script?.command),
    installInputs: workspace ? [...paths].filter(isInput).sort() : [path],
    has: (each) => paths.has(posix.join(folder, each)),
  };
}

async function workspaceOf(
  source: Source,
  appFolder: string,
  own: Manifest,
): Promise<{ folder: string; manifest: Manifest } | undefined> {
  // With a lock file of its own, it is no member of a workspace around it.
  const standsAlone = [...source.paths].some((path) => isLockFile(path) && posix.dirname(path) === appFolder);
  for (const folder of appFolder === '.' || standsAlone ? [appFolder] : [appFolder, ...foldersAbove(appFolder)]) {
    const manifest = folder === appFolder ? own : manifestIn(await source.read(posix.join(folder, 'package.json')));
    if (manifest.hasWorkspaces || source.paths.has(posix.join(folder, 'pnpm-workspace.yaml')))
      return { folder, manifest };
  }
  return undefined;
}

/** The script decides, so that a server of the project's own is not passed over for the Vite that builds its pages. */
function frameworkOf(manifest: Manifest, command: string | undefined): Framework {
  const words = command?.split(/[\s;&|"']+/);
  const runs = (name: string): boolean => words?.includes(name) ?? rangeOf(manifest, name) !== undefined;
  // These two are what they are even behind a server of the project's own.
  const isStray = words?.includes('vite') || words?.includes('expo');
  if (!isStray && rangeOf(manifest, 'next')) return 'next';
  if (!isStray && rangeOf(manifest, 'astro')) return 'astro';
  // A library's script may be `vite build --watch`.
  return runs('expo') ? 'expo' : runs('vite') && !/\bvite build\b/.test(command ?? '') ? 'vite' : 'other';
}
