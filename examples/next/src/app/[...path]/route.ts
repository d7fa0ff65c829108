import { createServer } from 'node:http';
import { anthropic } from '@ai-sdk/anthropic';
import { Orchestrator } from '@buildloop/core';
import { fromAiSdk } from '@buildloop/provider-adapters';
import { localSandbox } from '@buildloop/sandbox-local';
import { type Authorize, createHandler, createPreviewProxy } from '@buildloop/server';
import { sqliteStore } from '@buildloop/store-sql';
import { betterAuth } from 'better-auth';
import { SqliteDialect } from 'kysely';
import Database from 'libsql';

async function start({ BETTER_AUTH_URL: site = '', PREVIEW_PORT: port = '3001' }: NodeJS.ProcessEnv) {
  const database = new SqliteDialect({ database: new Database('users.db') });
  const auth = betterAuth({ database, emailAndPassword: { enabled: true } });
  await (await auth.$context).runMigrations();
  const models = { default: fromAiSdk(anthropic('claude-sonnet-5-5')) };
  const builder = new Orchestrator({ models, sandbox: localSandbox(), store: sqliteStore('projects.db') });
  const previews = createPreviewProxy(builder, { url: `http://*.localhost:${port}`, origins: [site] });
  createServer(previews.listener).on('upgrade', previews.upgrade).listen(Number(port), '127.0.0.1');
  const authorize: Authorize = async ({ headers }, { projectId }) => {
    const { user } = (await auth.api.getSession({ headers })) ?? {};
    if (!user) return { status: 401, message: 'You are signed out. Reload the page to sign in.' };
    return (projectId === undefined || projectId.startsWith(`${user.id}:`)) && user;
  };
  const vibe = createHandler(builder, { previews, authorize, onError: console.error });
  return (request: Request) => (request.url.split('/')[3] === 'vibe' ? vibe.fetch(request) : auth.handler(request));
}
const once = globalThis as { serve?: ReturnType<typeof start> };
// biome-ignore lint/suspicious/noAssignInExpressions: `next build` loads this file, and `next dev` does at each edit.
export const GET = async (request: Request): Promise<Response> => (await (once.serve ??= start(process.env)))(request);
export { GET as DELETE, GET as POST, GET as PUT };
