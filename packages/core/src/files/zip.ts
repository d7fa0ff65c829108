import { setImmediate as nextTick } from 'node:timers/promises';
import type { StoredFile } from './blobs.js';

const UNIX = 3;
const FILE_TYPE = { regular: 0o100000, link: 0o120000 };
/** Other runs share the process, so compression gives way to them after this much. */
const BYTES_PER_TICK = 256_000;

export async function zipOf(...sources: (AsyncIterable<StoredFile[]> | StoredFile[][])[]): Promise<Uint8Array> {
  const { Zip, ZipDeflate } = await import('fflate');
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for await (const batch of inTurn(sources)) {
    for (const { path, file, bytes } of batch) {
      const entry = Object.assign(new ZipDeflate(path), {
        os: UNIX,
        attrs: (FILE_TYPE[file.link ? 'link' : 'regular'] | file.mode) << 16,
      });
      zip.add(entry);
      for (let at = 0; at === 0 || at < bytes.length; at += BYTES_PER_TICK) {
        entry.push(bytes.subarray(at, at + BYTES_PER_TICK), at + BYTES_PER_TICK >= bytes.length);
        await nextTick();
      }
    }
  }
  zip.end();
  return Buffer.concat(chunks);
}

async function* inTurn<Item>(sources: (AsyncIterable<Item> | Item[])[]): AsyncGenerator<Item> {
  for (const source of sources) yield* source;
}
