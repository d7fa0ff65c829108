import type { Device } from '../ports/app-browser.js';
import type { AppCheck } from '../ports/app-check.js';
import type { TemplateSource } from '../templates/source.js';
import type { Tool } from '../tools/define-tool.js';

/** All that differs from one kind of project to another. Commands run in Bash, in the project's folder. A command or a check that
 * is left at its default, or spread from a built-in type, follows each project's own framework and package manager. */
export interface ProjectType {
  /** What `send({ type })` takes. It is stored with each project, so keep it for as long as you keep those. */
  readonly name: string;
  readonly template: TemplateSource;
  /** The image that Docker and E2B start from, in place of their own. It must have Bash and Node 20 or later. */
  readonly image?: string;
  /** The system prompt. Default: one for any web project. */
  readonly prompt: string;
  /** Shown to the model with a project's first prompt. So are `package.json` and the app's entry files. Default: `README.md`. */
  readonly keyFiles: readonly string[];
  /** Brings the installed dependencies in line with `package.json`. Default: by the project's package manager. */
  readonly installCommand: string;
  /** Serves the app on `$HOST` and `$PORT` until it is ended. Default: the `dev` script, or else the `start` script. */
  readonly devCommand: string;
  /** Adds the packages that follow it as arguments. Default: by the project's package manager. */
  addCommand(options: { dev: boolean }): string;
  /** Builds for production into `folder`, which is safe in a command. Default: the `build` script, and a copy of what it made. */
  buildCommand(folder: string): string;
  /** Added to the built-in tools. One that has the name of a built-in tool takes its place. */
  readonly tools: readonly Tool[];
  /** Run in order when the model says that it is done. Default: the built-in ones that suit any template. */
  readonly checks: readonly AppCheck[];
  /** The screen on which a browser shows the app. Default `desktop`. */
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
