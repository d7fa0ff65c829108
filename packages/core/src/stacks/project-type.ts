import type { Device } from '../ports/app-browser.js';
import type { AppCheck } from '../ports/app-check.js';
import type { TemplateSource } from '../templates/source.js';
import type { Tool } from '../tools/define-tool.js';

/**
 * Describes a kind of project: its template, system prompt, commands, tools and checks. Commands run in Bash, in the
 * project's folder. If a command or a check is left at its default or spread from a built-in type, it adapts to each
 * project's framework and package manager.
 */
export interface ProjectType {
  /**
   * The name to pass as `type` to `send()`: up to 100 letters, digits, dots, hyphens and underscores. The name is
   * stored with each project, so keep the type defined for as long as its projects exist.
   */
  readonly name: string;
  /** Where a new project's files come from: a local folder or a git repository. */
  readonly template: TemplateSource;
  /**
   * The container image that Docker and E2B sandboxes start from. The image must have Bash and Node 20 or later.
   *
   * @defaultValue The sandbox provider's image
   */
  readonly image?: string;
  /**
   * The system prompt.
   *
   * @defaultValue A general prompt for any web project
   */
  readonly prompt: string;
  /**
   * The paths of the files that the model is shown with a project's first prompt. The model is also shown
   * `package.json` and the app's entry files.
   *
   * @defaultValue `['README.md']`
   */
  readonly keyFiles: readonly string[];
  /**
   * The command that installs the dependencies listed in `package.json`.
   *
   * @defaultValue The install command of the project's package manager
   */
  readonly installCommand: string;
  /**
   * The command that starts the dev server. The server must listen on `$HOST` and `$PORT`, and run until it is stopped.
   *
   * @defaultValue The `dev` script, or else the `start` script
   */
  readonly devCommand: string;
  /**
   * Returns the command that adds packages. The engine appends the package names as arguments. `dev` is `true` for
   * development dependencies.
   *
   * @defaultValue The add command of the project's package manager
   */
  addCommand(options: { dev: boolean }): string;
  /**
   * Returns the command that builds the app for production into `folder`. `folder` is safe to put in a shell command.
   *
   * @defaultValue The `build` script, followed by a copy of its output to `folder`
   */
  buildCommand(folder: string): string;
  /**
   * Tools that are added to the built-in tools. A tool with the name of a built-in tool replaces the built-in tool.
   *
   * @defaultValue `[]`
   */
  readonly tools: readonly Tool[];
  /**
   * The checks that run, in order, when the model says that it is done.
   *
   * @defaultValue The built-in checks that suit any template
   */
  readonly checks: readonly AppCheck[];
  /**
   * The kind of screen on which the browser shows the app.
   *
   * @defaultValue `'desktop'`
   */
  readonly device: Device;
}

export type ProjectCommandLines = Pick<ProjectType, 'installCommand' | 'devCommand' | 'addCommand' | 'buildCommand'>;

/** All that the engine knows of one framework. */
export interface StackParts
  extends Pick<ProjectType, 'devCommand' | 'buildCommand' | 'checks'>,
    Partial<Pick<ProjectType, 'addCommand'>> {
  /** Set if the dev server does not reload its own code. */
  restartsOnEdits?: boolean;
  /** Set if a build overwrites files that the dev server is using. */
  isDisturbedByBuild?: boolean;
}
