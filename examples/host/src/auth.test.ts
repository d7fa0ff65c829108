import type { Action } from '@buildloop/server';
import { SignJWT, UnsecuredJWT } from 'jose';
import { describe, expect, it } from 'vitest';
import { mintToken, tenantAuthorizer } from './auth.js';

const SECRET = 's'.repeat(32);
const NOW = Math.floor(Date.now() / 1_000);
const CLAIMS = { tenant: 'a', sub: 'user-1', aud: 'buildloop', exp: NOW + 3_600 };

const sign = (claims: object = {}, { secret = SECRET, alg = 'HS256' } = {}) =>
  new SignJWT({ ...CLAIMS, ...claims }).setProtectedHeader({ alg }).sign(new TextEncoder().encode(secret));

async function ask(token: string | undefined, action: string, projectId?: string) {
  const request = new Request('http://localhost/vibe', { headers: token ? { authorization: `Bearer ${token}` } : {} });
  return (await tenantAuthorizer(SECRET)(request, { action: action as Action, projectId })) || 'refused';
}

describe('tenantAuthorizer', () => {
  it("allows a tenant's own projects, and what names no project", async () => {
    for (const token of [await sign(), await mintToken(SECRET, 'a', 'user-1')]) {
      for (const action of ['send', 'events', 'files.write', 'projects.delete'])
        expect(await ask(token, action, 'a:shop')).toEqual({ id: 'a:user-1' });
      for (const action of ['connect', 'openapi', 'projects.list'])
        expect(await ask(token, action)).toEqual({ id: 'a:user-1' });
    }
  });

  it.each<[string, () => Promise<string> | string | undefined]>([
    ['is missing', () => undefined],
    ['is not a JWT', () => 'a.b.c'],
    ['has expired', () => sign({ exp: NOW - 1 })],
    ['never expires', () => sign({ exp: undefined })],
    ['is not valid yet', () => sign({ nbf: NOW + 3_000 })],
    ['has the wrong key', () => sign({}, { secret: 'w'.repeat(32) })],
    ['has alg none', () => new UnsecuredJWT(CLAIMS).encode()],
    ['has another algorithm', () => sign({}, { alg: 'HS512' })],
    ['is for another service', () => sign({ aud: 'billing' })],
    ['has no user', () => sign({ sub: undefined })],
    ['has no tenant', () => sign({ tenant: undefined })],
    ['has a tenant that is not text', () => sign({ tenant: ['a'] })],
  ])('refuses everything when the token %s', async (_, make) => {
    expect(await ask(await make(), 'send', 'a:shop')).toBe('refused');
    expect(await ask(await make(), 'connect')).toBe('refused');
  });

  it.each([
    ['a', 'b:shop'],
    ['a', 'ab:shop'],
    ['ab', 'a:shop'],
    ['a', 'a-b:shop'],
    ['a', 'A:shop'],
    ['a', 'b:a:shop'],
    ['a', 'a'],
    ['a', undefined],
    ['a:b', 'a:b:shop'],
    ['', ':shop'],
  ])('refuses the tenant "%s" the project "%s"', async (tenant, projectId) => {
    expect(await ask(await sign({ tenant }), 'files.read', projectId)).toBe('refused');
  });

  it('refuses an action that it does not know, to the owner too', async () => {
    expect(await ask(await sign(), 'projects.publish', 'a:shop')).toBe('refused');
    expect(await ask(await sign(), 'metrics')).toBe('refused');
  });
});
