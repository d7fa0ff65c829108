import type { Action, Authorize } from '@buildloop/server';
import { jwtVerify, SignJWT } from 'jose';
import { z } from 'zod';

const AUDIENCE = 'buildloop';

/** A tenant's name cannot hold the colon that ends its prefix, so no prefix starts with another. */
const claimsSchema = z.object({ tenant: z.string().regex(/^[a-z0-9-]{1,63}$/), sub: z.string().min(1) });

/** They name no project. A list holds only those for which `projects.get` is allowed. */
const GENERAL_ACTIONS: Action[] = ['connect', 'openapi', 'projects.list'];

/** Spelled out, so that an action from a later release is refused until you have decided on it. */
const OWNER_ACTIONS: Action[] = [
  'send',
  'steer',
  'cancelMessage',
  'resumeQueue',
  'approvePlan',
  'decide',
  'events',
  'answer',
  'abort',
  'projects.get',
  'projects.create',
  'projects.update',
  'projects.thumbnail',
  'projects.check',
  'projects.fork',
  'projects.history',
  'projects.delete',
  'projects.openPreview',
  'projects.exportZip',
  'projects.build',
  'projects.data.query',
  'projects.data.export',
  'files.list',
  'files.read',
  'files.write',
  'files.apply',
  'files.delete',
  'files.restore',
  'files.editText',
  'checkpoints.list',
  'checkpoints.diff',
  'checkpoints.previewRevert',
  'checkpoints.revert',
  'checkpoints.revertToWorking',
  'releases.publish',
  'releases.list',
  'releases.rollback',
  'releases.unpublish',
  'releases.logs',
  'releases.reportLogs',
];

/** The tenant `acme` owns the projects whose ids start with `acme:`. */
export function tenantAuthorizer(secret: string): Authorize {
  const key = new TextEncoder().encode(secret);
  const rules = { algorithms: ['HS256'], audience: AUDIENCE, requiredClaims: ['exp'] };

  return async (request, { action, projectId }) => {
    const token = request.headers.get('authorization')?.match(/^Bearer (\S+)$/i)?.[1] ?? '';
    const verified = await jwtVerify(token, key, rules).catch(() => undefined);
    const claims = claimsSchema.safeParse(verified?.payload).data;
    if (!claims) return undefined;

    const prefix = `${claims.tenant}:`;
    const isAllowed = projectId?.startsWith(prefix) ? OWNER_ACTIONS.includes(action) : GENERAL_ACTIONS.includes(action);
    return isAllowed && { id: prefix + claims.sub };
  };
}

/** What your sign-in service would do. Gives nothing for a name that `tenantAuthorizer` would refuse. */
export async function mintToken(secret: string, tenant: string, user: string): Promise<string | undefined> {
  const claims = claimsSchema.safeParse({ tenant, sub: user }).data;
  if (!claims) return undefined;
  return new SignJWT(claims)
    .setProtectedHeader({ alg: 'HS256' })
    .setAudience(AUDIENCE)
    .setExpirationTime('12h')
    .sign(new TextEncoder().encode(secret));
}
