import type { Access, AppAccess, AppAddress, ToolContext } from '@buildloop/core';

/** A page may depend on any file, so a call waits for the writes before it in its step. */
export const readsProject = (): Access => ({ reads: ['.'] });

export function appOf(tool: string, { app }: ToolContext): AppAccess {
  if (!app) throw new Error(`${tool} needs a running app, and this run has none. Run it through an Orchestrator.`);
  return app;
}

/** The URL of a path that the model gave. */
export function urlWithin(app: AppAddress, path: string | undefined): string {
  if (!path) return app.url;
  const url = URL.canParse(path, app.url) ? new URL(path, app.url) : undefined;
  if (url?.href.startsWith(`${new URL(app.url).origin}/`)) return url.href;
  throw new Error(`${JSON.stringify(path)} is not in the app. Give a path, such as /settings.`);
}
