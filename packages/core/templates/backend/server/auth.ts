import { betterAuth } from 'better-auth';
import type { MiddlewareHandler } from 'hono';
import { sharedPool, sql } from './db';
import { OWNER_ROLE, SIGN_UP_ROLES } from './roles';

export interface User {
  id: string;
  name: string;
  email: string;
  role: string;
}

declare module 'hono' {
  interface ContextVariableMap {
    /** Always set in `routes`. In `publicRoutes`, a stranger has none. */
    user: User;
  }
}

const [{ secret }] = await sql`select secret from _auth`;

export const auth = betterAuth({
  database: sharedPool,
  secret: process.env.BETTER_AUTH_SECRET ?? secret,
  // Behind a proxy, a page on https reaches this server over http.
  trustedOrigins: (request) => (request ? [`https://${new URL(request.url).host}`] : []),
  logger: { level: 'error' },
  emailAndPassword: { enabled: true },
  user: {
    modelName: 'users',
    fields: { emailVerified: 'email_verified', createdAt: 'created_at', updatedAt: 'updated_at' },
    additionalFields: { role: { type: 'string', input: false, defaultValue: SIGN_UP_ROLES[0] } },
  },
  session: { modelName: '_sessions' },
  account: { modelName: '_accounts' },
  verification: { modelName: '_verifications' },
  databaseHooks: {
    user: {
      create: { before: async (user, context) => ({ data: { role: await roleFor(user.email, context?.body?.role) } }) },
    },
  },
});

/** Lets a route's request through only from a user with one of these roles. */
export function requireRole(...roles: string[]): MiddlewareHandler {
  return async (c, next) =>
    roles.includes(c.get('user')?.role) ? next() : c.json({ message: 'Your account may not do that.' }, 403);
}

async function roleFor(email: string, chosen: string): Promise<string> {
  const owner = process.env.OWNER_EMAIL?.toLowerCase();
  if (OWNER_ROLE && (owner ? email === owner : (await sql`select from users limit 1`).length === 0)) return OWNER_ROLE;
  return SIGN_UP_ROLES.includes(chosen) ? chosen : SIGN_UP_ROLES[0];
}
