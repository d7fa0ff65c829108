import { resolve } from 'node:path';
import { z } from 'zod';

/** What git forbids in a ref's name, and a first character that it would take for an option or a forced update. */
const NOT_IN_REF = /^[-+./]|[\p{Cc} ~^:?*[\\]|\.\.|@\{|^@$|\/[/.]|[/.]$|\.lock(?:\/|$)/u;

export interface Credentials {
  /** The only server that may be given them. */
  origin: string;
  username: string;
  password: string;
}

export interface Remote {
  /** It holds no secret, and cannot pass as an option. */
  url: string;
  credentials?: Credentials;
}

/** It never quotes the address, which may hold a password. */
interface Refusal {
  problem: string;
}

/** The transports that run no command named by the address. */
export const PROTOCOLS: string[] = ['https', 'http', 'ssh', 'git', 'file'];

const USER_AND_HOST = String.raw`(?:\w[\w.+@-]*@)?(?:\w[\w.-]*|\[[\da-f:.]+\])`;
const SSH_URL = new RegExp(String.raw`^(?:ssh://${USER_AND_HOST}|git://[^@/%-][^@/%]*?)(?::\d+)?/[^@]+$`, 'i');
const SCP_STYLE = new RegExp(`^${USER_AND_HOST}:[^-:@][^@]*$`, 'i');
const CONTROL = /\p{Cc}/u;

const UNKNOWN: Refusal = { problem: 'must be an https, http, ssh, git or file URL, user@host:path, or a local path' };
const MALFORMED: Refusal = {
  problem: 'must be a URL with no ? or #. Give a branch as ref, and percent-encode a user name or password',
};

/** Splits the address of a repository into what may be shown and what may not. */
export function parseRemote(address: string): Remote | Refusal {
  if (address === '' || address.startsWith('-') || CONTROL.test(address)) return UNKNOWN;
  if (/^https?:\/\//i.test(address)) return parseHttp(address);
  if (/^ssh:\/\/[^/@]*:.*@/.test(address))
    return { problem: 'must not hold a password, since ssh takes only keys here' };
  if (/^(?:ssh|git):\/\//.test(address)) return SSH_URL.test(address) ? { url: address } : UNKNOWN;
  if (address.startsWith('file:///')) return { url: address };
  if (address.includes('://')) return UNKNOWN;
  // As in git, a colon before the first slash makes it a host's name.
  if (/^[^/]*:/.test(address)) return SCP_STYLE.test(address) ? { url: address } : UNKNOWN;
  return { url: resolve(address) };
}

function parseHttp(address: string): Remote | Refusal {
  try {
    const url = new URL(address);
    const { origin, pathname } = url;
    const username = decodeURIComponent(url.username);
    const password = decodeURIComponent(url.password);
    // A password with a bare / ? or # in it ends up in the host or the path, where it would be shown.
    if (/[?#]/.test(address) || pathname.includes('@') || CONTROL.test(username + password)) return MALFORMED;
    return { url: origin + pathname, credentials: username || password ? { origin, username, password } : undefined };
  } catch {
    return MALFORMED;
  }
}

export const addressSchema: z.ZodType<string> = z.string().superRefine((address, context) => {
  const remote = parseRemote(address);
  if ('problem' in remote) context.addIssue({ code: 'custom', message: remote.problem });
});

export const refSchema: z.ZodType<string> = z
  .string()
  .refine((ref) => ref !== '' && !NOT_IN_REF.test(ref), 'must be the name of a branch or tag, or a full commit hash');

export function isCommit(ref: string | undefined): boolean {
  return /^[0-9a-f]{40}$/i.test(ref ?? '');
}
