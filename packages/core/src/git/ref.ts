/** What git forbids in a ref's name, and a first character that it would take for an option or a forced update. */
const FORBIDDEN = /^[-+./]|[\p{Cc} ~^:?*[\\]|\.\.|@\{|^@$|\/[/.]|[/.]$|\.lock(?:\/|$)/u;

export function isRef(ref: string): boolean {
  return ref !== '' && !FORBIDDEN.test(ref);
}

export function isCommit(ref: string | undefined): boolean {
  return /^[0-9a-f]{40}$/i.test(ref ?? '');
}
