import { createHash } from 'node:crypto';
import type { Template } from '../ports/sandbox.js';

/** An id that differs whenever the template does. It starts with a trace of the type's name, for people to know it by. */
export function templateId(typeName: string, { files, links, installCommand, image }: Omit<Template, 'id'>): string {
  const listed = files.map(({ path, mode, bytes }) => [path, mode, bytes.length]);
  const hash = createHash('sha256').update(JSON.stringify([installCommand, image, listed, links]));
  for (const { bytes } of files) hash.update(bytes);
  const label = typeName.toLowerCase().replace(/[^a-z0-9]/g, '');
  return `${label.slice(0, 20) || 'template'}-${hash.digest('hex').slice(0, 16)}`;
}
