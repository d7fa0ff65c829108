import { buffer } from 'node:stream/consumers';
import type { Template } from '@buildloop/core';
import { pack } from 'tar-stream';

/** The same files must give the same bytes, since E2B caches uploads by their hash. */
const mtime = new Date(0);

/**
 * A tar archive of a template under `app/`, with `extras` beside it. The SDK's own copying takes files from disk, by
 * globs and ignore rules, which would lose odd names and whatever the host's file system cannot hold.
 */
export async function templateArchive(
  { files, links = [] }: Template,
  extras: Record<string, string>,
): Promise<Buffer> {
  const archive = pack();
  archive.entry({ name: 'app', type: 'directory', mode: 0o755, mtime });
  for (const { path, bytes, mode = 0o644 } of files)
    archive.entry({ name: `app/${path}`, mode, mtime }, Buffer.from(bytes));
  for (const { path, target } of links)
    archive.entry({ name: `app/${path}`, type: 'symlink', linkname: target, mtime });
  for (const [name, text] of Object.entries(extras)) archive.entry({ name, mode: 0o600, mtime }, text);
  archive.finalize();
  return buffer(archive);
}
