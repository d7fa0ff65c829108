import type { Access, AppAccess, ToolContext } from '@buildloop/core';

/** A page may depend on any file, so a call waits for the writes before it in its step. */
export const readsProject = (): Access => ({ reads: ['.'] });

export function appOf(tool: string, { app }: ToolContext): AppAccess {
  if (!app) throw new Error(`${tool} needs a running app, and this run has none. Run it through an Orchestrator.`);
  return app;
}
