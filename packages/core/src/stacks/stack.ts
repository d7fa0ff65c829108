// A project type, fitted to one project's own files.
import type { AppCheck } from '../ports/app-check.js';
import { isCodeFile, isStartConfig } from '../ports/project-paths.js';
import { expoStack } from './expo/stack.js';
import { nextStack } from './next/stack.js';
import { addCommand, installCommand, type Layout, NPM_AT_ROOT, shellSetup } from './package-manager.js';
import type { Framework, Profile } from './profile.js';
import type { ProjectCommandLines, ProjectType, StackParts } from './project-type.js';
import { astroStack, scriptStack, workspaceCommand } from './script/stack.js';
import { viteStack } from './vite/stack.js';

export interface Stack extends ProjectType {
  /** Absent if there is no `package.json` to go by. */
  profile?: Profile;
  /** Goes before each command. */
  shellSetup: string;
  isDisturbedByBuild: boolean;
  /** Whether the dev server must be restarted when a file changes. */
  restartsOn(path: string): boolean;
}

const STACKS: Record<Framework, (profile: Profile) => StackParts> = {
  vite: viteStack,
  next: nextStack,
  expo: expoStack,
  astro: astroStack,
  other: scriptStack,
};

/** The engine's own commands and checks, wherever they were spread. A type's other values are the host's choice, and stay. */
const builtIn = new Set<unknown>();

type Fitted = ProjectCommandLines & Pick<ProjectType, 'checks'>;

/** The commands and checks for a type's definition. They give way to those that a project's files call for. */
export function standard({ devCommand, buildCommand, checks, ...own }: StackParts): Fitted {
  const fitted = {
    ...managerCommands(NPM_AT_ROOT),
    ...(own.addCommand && { addCommand: own.addCommand }),
    devCommand,
    buildCommand,
    checks,
  };
  for (const value of [...Object.values(fitted), ...checks]) builtIn.add(value);
  return fitted;
}

export function hasOwnStart({ devCommand }: ProjectType): boolean {
  return !builtIn.has(devCommand);
}

function managerCommands(layout: Layout): Pick<ProjectType, 'installCommand' | 'addCommand'> {
  return { installCommand: installCommand(layout), addCommand: (options) => addCommand(layout, options) };
}

export function stackOf(type: ProjectType, profile: Profile | undefined): Stack {
  const plain = { ...type, profile, shellSetup: '', isDisturbedByBuild: false, restartsOn: isStartConfig };
  if (!profile) return plain;
  const saysNothing = profile.framework === 'other' && !profile.script;
  const parts: Partial<StackParts & Fitted> = {
    ...managerCommands(profile),
    ...(!saysNothing && STACKS[profile.framework](profile)),
    ...(profile.startsWithOthers && profile.framework !== 'expo' && { devCommand: workspaceCommand(profile) }),
  };
  const fit = <Field extends keyof ProjectCommandLines>(field: Field): ProjectType[Field] =>
    (builtIn.has(type[field]) && (parts[field] as ProjectType[Field])) || type[field];
  const prefix = profile.folder === '.' ? '' : `${profile.folder}/`;
  const restartsOnEdits = parts.restartsOnEdits && !hasOwnStart(type);
  return {
    ...plain,
    installCommand: fit('installCommand'),
    addCommand: fit('addCommand'),
    devCommand: fit('devCommand'),
    buildCommand: fit('buildCommand'),
    checks: parts.checks ? fitChecks(type.checks, parts.checks) : type.checks,
    shellSetup: shellSetup(profile.manager),
    isDisturbedByBuild: parts.isDisturbedByBuild ?? false,
    restartsOn: (path) =>
      (path.startsWith(prefix) && isStartConfig(path.slice(prefix.length))) ||
      Boolean(restartsOnEdits && isCodeFile(path)),
  };
}

/** A host may have dropped some of the built-in checks, and added its own. */
function fitChecks(given: readonly AppCheck[], fitting: readonly AppCheck[]): readonly AppCheck[] {
  if (builtIn.has(given)) return fitting;
  return given.flatMap((check) => (builtIn.has(check) ? fitting.filter(({ name }) => name === check.name) : check));
}
