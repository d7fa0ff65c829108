import type { Template } from '../ports/sandbox.js';

/** All that differs from one kind of project to another. */
export interface ProjectType {
  name: string;
  /** It is the same for the whole life of a project, so that prompt caches hold. */
  system: string;
  template(): Promise<Template>;
  /** Shown to the model with a project's first prompt, so that it can start without reading them. */
  keyFiles: string[];
  /** Brings the installed dependencies in line with `package.json`. */
  installCommand: string;
  /** The packages follow as arguments. */
  addCommand(options: { dev: boolean }): string;
  /** Builds for production into `folder`. */
  buildCommand(folder: string): string;
  /** Starts a dev server on `$HOST` and `$PORT`, which prints its address once it listens and fails if it cannot. */
  devCommand: string;
}
