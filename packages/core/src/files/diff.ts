import { changesBetween, type Tree } from '../log/checkpoints.js';
import type { FileVersion } from '../protocol/events.js';
import type { FileDiff } from '../protocol/projects.js';
import { decodeText } from '../text/decode.js';
import type { Blobs } from './blobs.js';

/** A diff's time grows with the product of these, and other runs share the process. */
const PATCH_LIMITS = { bytes: 1_000_000, changedLines: 2_000 };

export async function diffOf(blobs: Blobs, from: Tree, to: Tree): Promise<FileDiff[]> {
  const diffs: FileDiff[] = [];
  for (const { path, file } of changesBetween(from, to)) {
    const change = !file ? 'deleted' : from.has(path) ? 'modified' : 'added';
    const patch = await patchOf(blobs, path, [from.get(path), file ?? undefined]);
    diffs.push({ path, change, ...(patch && { patch }) });
  }
  return diffs;
}

async function patchOf(blobs: Blobs, path: string, sides: (FileVersion | undefined)[]): Promise<string | undefined> {
  if (sides.some((file) => file && file.size > PATCH_LIMITS.bytes)) return undefined;
  const [before, after] = await Promise.all(
    sides.map(async (file) => decodeText(file ? await blobs.read(path, file) : new Uint8Array())),
  );
  if (!before || !after) return undefined;
  // Against an empty side the work is linear, whatever the length.
  const maxEditLength = sides.includes(undefined) ? Number.POSITIVE_INFINITY : PATCH_LIMITS.changedLines;
  const { createTwoFilesPatch } = await import('diff');
  const [old, now] = [before.bom + before.text, after.bom + after.text];
  return createTwoFilesPatch(`a/${path}`, `b/${path}`, old, now, undefined, undefined, { maxEditLength });
}
