import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import type { Entry } from 'yauzl';
import { LIMITS, limitPassed } from '../files/blobs.js';
import { isClutter } from '../files/clutter.js';
import { BuildloopError, messageOf } from '../protocol/errors.js';
import type { GivenFile } from '../protocol/projects.js';

/** A folder that is zipped with its `node_modules` has a few hundred thousand. */
const MAX_ENTRIES = 1_000_000;
const UTF8_NAME = 0x800;
const UNIX_SYSTEMS = [3, 19];
const [FILE_TYPE, LINK] = [0o170000, 0o120000];

/** The files of a zip, but for clutter. Their sizes are added up before any is unpacked, and held to what the zip says. */
export async function filesInZip(zip: Uint8Array): Promise<[path: string, file: GivenFile][]> {
  if (zip.length > LIMITS.projectBytes)
    throw new BuildloopError('too_large', `A zip may have ${LIMITS.projectBytes} bytes at most.`);
  const { fromBufferPromise, getFileNameLowLevel } = (await import('yauzl')).default;
  // Finder writes UTF-8 and does not say so, with its accents apart. Code names them joined.
  const nameOf = ({ generalPurposeBitFlag: flags, fileNameRaw: raw, extraFields }: Entry): string =>
    getFileNameLowLevel(flags | (isUtf8(raw) ? UTF8_NAME : 0), raw, extraFields, false).normalize();
  try {
    const archive = await fromBufferPromise(Buffer.from(zip.buffer, zip.byteOffset, zip.length), {
      decodeStrings: false,
    });
    if (archive.entryCount > MAX_ENTRIES)
      throw new BuildloopError('too_large', `A zip may have ${MAX_ENTRIES} entries at most.`);
    const wanted = new Map<string, Entry>();
    const totals = { bytes: 0, files: 0 };
    for await (const entry of archive.eachEntry()) {
      const path = nameOf(entry);
      if (path.endsWith('/') || isClutter(path)) continue;
      if (/^(?:\/|[a-z]:)|(?:^|\/)\.\.(?:\/|$)/i.test(path))
        throw new BuildloopError('outside_project', `The zip has ${path}, which is outside the project.`);
      if (entry.isEncrypted()) throw new Error('It has a password. Create a zip without a password.');
      if (wanted.has(path)) throw new Error(`It has ${path} twice.`);
      const reason = limitPassed(
        entry.uncompressedSize,
        Object.assign(totals, { bytes: totals.bytes + entry.uncompressedSize, files: totals.files + 1 }),
      );
      if (reason) throw new BuildloopError('too_large', `Cannot store ${path}. ${reason}`);
      wanted.set(path, entry);
    }

    const files: [string, GivenFile][] = [];
    for (const [path, entry] of wanted) {
      const content = await buffer(await archive.openReadStreamPromise(entry));
      if (crc32(content) !== entry.crc32) throw new Error(`${path} is damaged.`);
      const mode = UNIX_SYSTEMS.includes(entry.versionMadeBy >> 8) ? entry.externalFileAttributes >>> 16 : 0;
      files.push([
        path,
        (mode & FILE_TYPE) === LINK
          ? { link: content.toString().normalize() }
          : { content, mode: mode & 0o100 ? 0o755 : 0o644 },
      ]);
    }
    return files;
  } catch (error) {
    if (error instanceof BuildloopError) throw error;
    const why = /central directory record signature/.test(messageOf(error))
      ? 'It is not a zip file, or it is incomplete.'
      : messageOf(error);
    throw new BuildloopError('invalid_input', `The zip cannot be read. ${why}`);
  }
}
