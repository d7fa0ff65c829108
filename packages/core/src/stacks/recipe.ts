import type { Template } from '../ports/sandbox.js';

/** What a workspace needs to know of its project's type. */
export interface Recipe {
  image?: string;
  installCommand: string;
  devCommand: string;
  addCommand(options: { dev: boolean }): string;
  buildCommand(folder: string): string;
}

export interface Recipes {
  named(type: string): Recipe;
  templateOf(type: string, options: { signal: AbortSignal; onProgress(message: string): void }): Promise<Template>;
}
