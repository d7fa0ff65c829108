import { posix } from 'node:path';
import type { Access } from './define-tool.js';

// Some file systems ignore case and Unicode form. Ordering two calls without need costs little.
const fold = (name: string): string => posix.normalize(name).replace(/\/$/, '').normalize('NFC').toLowerCase();

const covers = (outer: string, inner: string): boolean => outer === '.' || `${inner}/`.startsWith(`${outer}/`);

function overlap(these: string[] = [], those: string[] = []): boolean {
  return these.map(fold).some((a) => those.map(fold).some((b) => covers(a, b) || covers(b, a)));
}

export function conflicts(a: Access, b: Access): boolean {
  return overlap(a.writes, b.writes) || overlap(a.writes, b.reads) || overlap(a.reads, b.writes);
}
